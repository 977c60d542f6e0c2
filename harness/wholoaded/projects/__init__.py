"""A Maven or Gradle project, read from its files. No build tool is run."""
