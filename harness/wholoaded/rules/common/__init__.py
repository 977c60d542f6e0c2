"""What the rules of several kinds share."""
