"""Taking in what was read from a file."""
