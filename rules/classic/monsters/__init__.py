"""Monsters: their sheet, and the rules in which they differ from heroes."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from rules.classic.monsters import description, doing, export, offering, playing, summoned  # noqa: F401
