"""`fix`: finds a change of dependencies that clears the errors, and proves it on a copy."""
