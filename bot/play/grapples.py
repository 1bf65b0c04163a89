"""A grapple ends when the grappler can no longer act, in the entry that brings that about."""

from bot.play.draft import Draft
from bot.records.table import Character
from rules.core.actions import EndGrapple


def grapplers_of(character: Character | None) -> set[int]:
    return character.sheet.grapplers if character and character.sheet.conditions else set()


def end_broken_grapples(draft: Draft) -> None:
    in_doubt = set()
    for id_, effect in draft.effects.items():
        in_doubt |= grapplers_of(effect.after) - grapplers_of(effect.before)
        if _can_hold(effect.before) and not _can_hold(effect.after):
            in_doubt.add(id_)
    for grappler in sorted(in_doubt):
        if _can_hold(draft.world.character(grappler)):
            continue
        for held in draft.world.characters():
            if grappler in grapplers_of(held):
                draft.apply(held.id, EndGrapple(grappler=grappler), draft.dice.of(held.id))


def _can_hold(character: Character | None) -> bool:
    return bool(character and not character.sheet.incapacity)
