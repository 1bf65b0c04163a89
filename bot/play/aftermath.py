"""What an entry brings about on other sheets than those that it was aimed at."""

from bot.play import concentration, summoning, ties
from bot.play.draft import Draft
from bot.records.table import Character


def follow(draft: Draft) -> None:
    effects = draft.effects.values()
    if any(_has_conditions(effect.before) or _has_conditions(effect.after) for effect in effects):
        concentration.end_broken_casts(draft)
    elif not draft.result.hooks and all(effect.after and effect.after.sheet.hp for effect in effects):
        return
    # This comes second, since the end of Haste leaves someone unable to act.
    ties.end_broken_ties(draft)
    summoning.send_away_the_unbound(draft)


def _has_conditions(character: Character | None) -> bool:
    return bool(character and character.sheet.conditions)


def depends_on_others(character: Character | None) -> bool:
    return bool(concentration.held_on(character) or ties.sources_of(character))
