"""Giving a character a feature of the table's own, and saying what any feature does."""
