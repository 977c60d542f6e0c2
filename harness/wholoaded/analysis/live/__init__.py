"""What a running JVM really did, read from its recording."""
