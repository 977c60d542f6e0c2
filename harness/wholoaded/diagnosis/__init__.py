"""Groups findings into problems, and holds what a rule knows of a unit."""
