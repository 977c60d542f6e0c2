"""`fix`: finds a change of jars that clears the errors, and proves it on a copy."""
