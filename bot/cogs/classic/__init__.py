"""The commands that only Classic 5E has."""
