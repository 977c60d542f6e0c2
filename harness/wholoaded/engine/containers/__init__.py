"""A runtime in a Docker image. The Docker SDK is imported only when one is asked for."""
