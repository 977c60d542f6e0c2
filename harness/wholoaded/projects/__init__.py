"""A Maven or Gradle project, read from its files. `builds` is what runs a build tool."""
