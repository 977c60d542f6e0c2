"""`explain`: reads the errors of a log, and holds each against files or a running JVM."""
