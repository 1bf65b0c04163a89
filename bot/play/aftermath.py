"""What an entry brings about on other sheets than those that it was aimed at."""

from bot.play import concentration, grapples
from bot.play.draft import Draft
from bot.records.table import Character


def follow(draft: Draft) -> None:
    concentration.end_broken_casts(draft)
    # This comes second, since the end of Haste leaves someone unable to act.
    grapples.end_broken_grapples(draft)


def depends_on_others(character: Character | None) -> bool:
    return bool(concentration.held_on(character) or grapples.grapplers_of(character))
