"""Monsters: their sheet, the reader of stat blocks, and the bundled bestiary."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from rules.classic.monsters import description, doing, export, offering, playing  # noqa: F401
