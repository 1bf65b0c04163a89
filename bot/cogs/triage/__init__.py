"""The commands that only Modern Warfare 5E has."""
