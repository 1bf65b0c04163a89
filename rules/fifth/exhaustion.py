"""The six levels of exhaustion in the 2014 rules, which Modern Warfare has too."""

EFFECTS = (
    "disadvantage on checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half maximum HP",
    "speed 0",
    "death",
)
CHECKS_SUFFER_AT = 1
SAVES_SUFFER_AT = 3  # Attacks suffer from this level too.
MAXIMUM_HALVES_AT = 4
SPEED_ZERO_AT = 5
