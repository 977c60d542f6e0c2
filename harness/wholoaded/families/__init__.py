"""One folder for each family of runtimes. Each has a `FAMILY`, which pyproject.toml registers."""
