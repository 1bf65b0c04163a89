"""The rules that every 5E game shares. A game subclasses `FifthSheet`, and registers the steps that it changes."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from rules.fifth import describing, doing, export, offering, old_data, playing  # noqa: F401
