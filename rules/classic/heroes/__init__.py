"""Player characters, who have classes and carry weapons."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from rules.classic.heroes import description, doing, export, offering, playing  # noqa: F401
