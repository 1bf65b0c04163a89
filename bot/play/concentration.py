"""Ending all that a concentration held, on every sheet, in the entry that breaks it."""

from collections.abc import Iterable

from bot.play.draft import Draft
from bot.records.entry import Effect
from bot.records.table import Character
from rules.core import names
from rules.core.actions import EndCast
from rules.core.report import Report


def held_on(character: Character | None) -> set[str]:
    """The keys of the castings that hold any of a character's conditions."""
    if not character or not character.sheet.conditions:
        return set()
    return {condition.cast for condition in character.sheet.conditions if condition.cast}


def _sustained(character: Character | None) -> str:
    return character.sheet.sustains if character and character.sheet.conditions else ""


def broken(effects: Iterable[Effect]) -> set[str]:
    """The castings that were kept up before these effects, and are not after them."""
    return {_sustained(one.before) for one in effects if _sustained(one.before) != _sustained(one.after)} - {""}


def end_broken_casts(draft: Draft) -> None:
    """End the conditions of every casting that is no longer kept up.

    The end of one spell can break another caster's concentration, as Haste's does, and so on down a chain.
    """
    _end_spent_casts(draft)
    ended: set[str] = set()
    while casts := _unsustained(draft) - ended:
        ended |= casts
        for cast in sorted(casts):
            _end(draft, cast)


def _wholly_held_on(characters: Iterable[Character | None]) -> set[str]:
    held = (condition for one in characters if one for condition in one.sheet.conditions)
    return {condition.cast for condition in held if condition.cast and condition.is_all_of_its_spell}


def _end_spent_casts(draft: Draft) -> None:
    """Let go of each casting whose last shape or summons this entry has ended."""
    effects = list(draft.effects.values())
    lost = _wholly_held_on(one.before for one in effects) - _wholly_held_on(one.after for one in effects)
    spent = lost - _wholly_held_on(draft.world.characters()) if lost else set()
    for caster in [one for one in draft.world.characters() if _sustained(one) in spent] if spent else ():
        ending = EndCast(cast=_sustained(caster))
        draft.apply(caster.id, ending, draft.dice.of(caster.id))
        report = Report()
        report.tell(f"{caster.name}'s {ending.spell} is over.")
        report.keep_until_real()
        draft.change(caster.id, draft.world.character(caster.id), report, aside=True)


def _unsustained(draft: Draft) -> set[str]:
    """Return the castings that this entry has left with nobody to keep them up.

    A condition that has just arrived counts too, if nobody keeps it up: its caster may have fallen meanwhile.
    """
    effects = list(draft.effects.values())
    in_doubt = broken(effects)
    for effect in effects:
        in_doubt |= held_on(effect.after) - held_on(effect.before)
    in_doubt -= {_sustained(effect.after) for effect in effects}
    return in_doubt - set(map(_sustained, draft.world.characters())) if in_doubt else set()


def _end(draft: Draft, cast: str) -> None:
    casters = {_sustained(effect.before): effect.after for effect in draft.effects.values()}
    bearers = [character for character in draft.world.characters() if cast in held_on(character)]
    _tell(draft, casters.get(cast), cast, bearers)
    for bearer in bearers:
        draft.apply(bearer.id, EndCast(cast=cast), draft.dice.of(bearer.id))


def _tell(draft: Draft, caster: Character | None, cast: str, bearers: list[Character]) -> None:
    """Tell on whom a spell ends, leaving out the hidden.

    It goes in the report of a visible caster, which players do not read while an attack on an enemy waits.
    """
    seen = [bearer.name for bearer in bearers if not bearer.hidden]
    if not seen:
        return
    spell, whom = EndCast(cast=cast).spell, names.roll_call(seen)
    if not caster or caster.hidden:
        draft.result.lines.append(f"{spell} ends on {whom}.")
        return
    report = Report()
    report.tell(f"{spell} ends on {whom}.", f"{spell} would end on {whom}.")
    if report.steps[0] not in draft.effects[caster.id].report.steps:
        draft.change(caster.id, draft.world.character(caster.id), report, aside=True)
