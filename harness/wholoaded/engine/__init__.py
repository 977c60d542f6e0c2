"""Starts real runtimes and talks to the probe in them. Nothing here sees an expectation."""
