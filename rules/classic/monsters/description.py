"""A monster in words, for whoever runs it."""

from rules.classic import describing as classic_describing
from rules.classic.creatures.parts import LEGENDARY_ACTIONS
from rules.classic.heroes import description
from rules.classic.monsters.monster import Monster
from rules.core import describing, names
from rules.fifth import describing as fifth_describing


@describing.facts.register(Monster)
def facts(monster: Monster, *, gm: bool) -> dict[str, str]:
    """The monster's sheet as text under headings.

    A player who runs a monster under another name is not told its kind.
    """
    is_disguised = names.key(names.stem(monster.name)) != names.key(monster.kind)
    kind = f"{monster.kind}: " if gm or not is_disguised else ""
    challenge = f", CR {monster.cr}" if monster.cr else ""
    heading = f"{kind}{monster.size.title()} {monster.creature_type}{challenge}{description.as_shaped(monster)}"
    sections = {
        heading: description.scores(monster),
        "Actions": "\n".join(
            monster.repertoire.label(action) for action in monster.repertoire.actions if action.is_played
        ),
        "Up to the GM": "\n".join(_left_to_gm(monster)),
        **fifth_describing.features(monster, "Traits"),
        **description.rolls_and_defences(monster, sorted(monster.skill_bonuses)),
        **description.resources(monster),
    }
    return {heading: text for heading, text in sections.items() if text}


def _left_to_gm(monster: Monster) -> list[str]:
    wholly = [trait for trait in monster.origins_in_force.traits if not monster.feature(trait)]
    wholly += [action.name for action in monster.repertoire.actions if not (action.is_played or action.left_to_gm)]
    lines = [", ".join(wholly)] if wholly else []
    for action in monster.repertoire.actions:
        if action.left_to_gm:
            lines.append(f"{'Part of ' if action.is_played else ''}{action.name}: {'; '.join(action.left_to_gm)}")
    return [*lines, *monster.remarks]


def marks(monster: Monster) -> list[str]:
    """What the GM's board says of the things that come back by themselves."""
    found = []
    for counter in monster.counters:
        if counter.name == LEGENDARY_ACTIONS and not monster.shape:
            found.append(f"Legendary {counter.left}/{counter.max}")
        elif monster.repertoire.recharge.get(counter.name, 0) > 1:
            found.append(f"{counter.name} {'ready' if counter.left else 'spent'}")
    return found


@classic_describing.own_marks.register(Monster)
def own_marks(monster: Monster, *, for_players: bool) -> list[str]:
    return classic_describing.own_marks.standard(monster, for_players=for_players) + (
        [] if for_players else marks(monster)
    )


@fifth_describing.hit_point_marks.register(Monster)
def hit_point_marks(monster: Monster, *, for_players: bool) -> list[str]:
    return fifth_describing.hit_point_marks.standard(monster, for_players=for_players) if monster.hp else []
