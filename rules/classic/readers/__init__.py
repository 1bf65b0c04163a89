"""The readers of pasted stat blocks and of character sheets."""
