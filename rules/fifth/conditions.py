"""The basic conditions that the rules themselves give and take. What each does is in the game's tables."""

PRONE = "Prone"
DODGING = "Dodging"
UNCONSCIOUS = "Unconscious"
EXHAUSTION = "Exhaustion"
HALF_COVER = "Half cover"
THREE_QUARTERS_COVER = "Three-quarters cover"
