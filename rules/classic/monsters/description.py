"""A monster in words, for whoever runs it."""

from rules.classic import describing as classic_describing
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, MonsterAction
from rules.classic.heroes import description
from rules.classic.monsters.monster import Monster
from rules.core import describing, names
from rules.core.wording import signed
from rules.fifth import describing as fifth_describing
from rules.fifth.activity import Activity


@describing.facts.register(Monster)
def facts(monster: Monster, *, gm: bool) -> dict[str, str]:
    """The monster's sheet as text under headings.

    A player who runs a monster under another name is not told its kind.
    """
    is_disguised = names.key(names.stem(monster.name)) != names.key(monster.kind)
    kind = f"{monster.kind}: " if gm or not is_disguised else ""
    challenge = f", CR {monster.cr}" if monster.cr else ""
    sections = {
        f"{kind}{monster.size.title()} {monster.creature_type}{challenge}": description.scores(monster),
        "Actions": "\n".join(label(monster, action) for action in monster.actions if action.is_played),
        "Up to the GM": "\n".join(_left_to_gm(monster)),
        **fifth_describing.features(monster, "Traits that are played"),
        **description.rolls_and_defences(monster, sorted(monster.skill_bonuses)),
        **description.resources(monster),
    }
    return {heading: text for heading, text in sections.items() if text}


def label(monster: Monster, action: MonsterAction) -> str:
    words = [action.name]
    if action.strikes:
        words.append(", ".join(action.strikes) + (f", then {action.swaps_for}" if action.swaps_for else ""))
    elif action.activity:
        words.append(_in_words(action.activity) + (f", {action.times} times" if action.times > 1 else ""))
    else:
        words.append(f"casts {action.casts}" if action.casts else next(iter(action.left_to_gm), "up to the GM"))
    if action.area:
        words.append(action.area)
    if action.takes:
        words.insert(1, f"{action.takes} action")
    if action.cost:
        words.append("legendary" if action.cost == 1 else f"{action.cost} legendary actions")
    if counter := names.among(monster.counters, action.counter):
        least = monster.recharge.get(counter.name, 0)
        words.append(f"{counter.left}/{counter.max}" + (f", recharges on {least}" if least > 1 else ""))
    return " · ".join(words)


def _in_words(activity: Activity) -> str:
    words = []
    if activity.attack:
        words.append(f"{signed(activity.attack.bonus)} to hit")
    if save := activity.save:
        words.append(f"{save.ability.upper()} DC {save.dc}" + (" for half" if save.for_half else ""))
    if activity.damage:
        words.append(activity.damage.written)
    words += [f"{other.damage.written} if {other.when}" for other in activity.damage_if]
    if activity.drains:
        words.append("lowers the maximum")
    words += [condition.name for condition in activity.conditions]
    return "; ".join(filter(None, [", ".join(words), *map(_in_words, activity.then)]))


def _left_to_gm(monster: Monster) -> list[str]:
    wholly = [trait for trait in monster.traits if not monster.feature(trait)]
    wholly += [action.name for action in monster.actions if not (action.is_played or action.left_to_gm)]
    lines = [", ".join(wholly)] if wholly else []
    for action in monster.actions:
        if action.left_to_gm:
            lines.append(f"{'Part of ' if action.is_played else ''}{action.name}: {'; '.join(action.left_to_gm)}")
    return [*lines, *monster.remarks]


def marks(monster: Monster) -> list[str]:
    """What the GM's board says of the things that come back by themselves."""
    found = []
    for counter in monster.counters:
        if counter.name == LEGENDARY_ACTIONS:
            found.append(f"Legendary {counter.left}/{counter.max}")
        elif monster.recharge.get(counter.name, 0) > 1:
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
