"""What the families share for reading a user's files."""
