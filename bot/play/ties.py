"""A condition that is tied to its source, such as a grapple, ends in the entry in which that source fails it."""

from bot.play.draft import Draft
from bot.records.table import Character
from rules.core.actions import EndTie
from rules.core.conditions import GRAPPLED, Condition


def _ties_of(character: Character | None) -> list[Condition]:
    return character.sheet.ties if character and character.sheet.conditions else []


def sources_of(character: Character | None) -> set[int]:
    return {tie.source for tie in _ties_of(character)}


def end_broken_ties(draft: Draft) -> None:
    in_doubt = set()
    just_given: dict[tuple[str, int], int] = {}  # This has the bearer of each, by its name and its source.
    for id_, effect in draft.effects.items():
        if effect.before and effect.after and not _may_matter(effect.before, effect.after):
            continue
        old = {(tie.name, tie.source) for tie in _ties_of(effect.before)}
        just_given |= {
            (tie.name, tie.source): id_ for tie in _ties_of(effect.after) if (tie.name, tie.source) not in old
        }
        if _fitness(effect.after) < _fitness(effect.before):
            in_doubt.add(id_)
    in_doubt |= {source for _, source in just_given}
    for bearer in draft.world.characters() if in_doubt else ():
        for tie in [tie for tie in _ties_of(bearer) if tie.source in in_doubt]:
            has_moved = tie.one_at_a_time and just_given.get((tie.name, tie.source), bearer.id) != bearer.id
            if has_moved or not _is_kept_up(tie, draft.world.character(tie.source)):
                draft.apply(bearer.id, EndTie(name=tie.name, source=tie.source), draft.dice.of(bearer.id))


def _may_matter(before: Character, after: Character) -> bool:
    return not after.sheet.hp or before.sheet.conditions != after.sheet.conditions


def _fitness(character: Character | None) -> tuple[bool, bool]:
    """Whether they have any hit points, and whether they can act."""
    return (character.sheet.hp > 0, not character.sheet.incapacity) if character else (False, False)


def _is_kept_up(tie: Condition, source: Character | None) -> bool:
    is_up, can_act = _fitness(source)
    return can_act if tie.name == GRAPPLED else is_up or not tie.needs_source
