"""The actions of a stat block, as one character has them now."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.classic.creatures import disguise
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, MonsterAction
from rules.core import names
from rules.core.counters import Counters
from rules.core.rolling.d20 import Ability
from rules.core.wording import signed
from rules.fifth.activity import Activity, Means
from rules.fifth.features.facts import name_tag
from rules.fifth.sheet import FifthSheet

_UNLIMITED = 1_000


class Repertoire(NamedTuple):
    """`user` is the name of whoever has these actions. If that does not tell their `kind`, nor do the actions'."""

    user: str = ""
    actions: tuple[MonsterAction, ...] = ()
    counters: Counters = ()
    recharge: Mapping[str, int] = {}
    proficiency: int = 0
    kind: str = ""
    in_lair: bool = False
    late_legendary: tuple[str, ...] = ()

    def named(self, name: str) -> MonsterAction | None:
        return names.among(self.actions, name) if self.actions else None

    def uses_left(self, counter: str) -> int:
        """How many uses a counter has left. With its counter taken off the sheet, a thing is no longer limited."""
        held = names.among(self.counters, counter) if counter else None
        return held.left if held else _UNLIMITED

    def public_name(self, action: str) -> str:
        return disguise.without_words(action, disguise.secret_words(self.kind, self.user))

    def activities(self) -> dict[str, Activity]:
        return {one.name: (one.activity or Activity()).but(name=self.public_name(one.name)) for one in self.actions}

    def means_of(self, weapon: str, attacker: FifthSheet) -> Means:
        """A stat block does not say which ability an attack uses, so it is the one that explains its bonus."""
        chosen = self.named(weapon)
        action = (self.named(chosen.strikes[0]) if chosen and chosen.strikes else None) or chosen
        attack = action.activity.attack if action and action.activity else None
        if not (action and attack):
            return Means(frozenset({name_tag(weapon)}))
        likeliest: tuple[Ability, ...] = ("dex", "str") if action.ranged else ("str", "dex")
        ability = min(likeliest, key=lambda one: attacker.ability_modifier(one) + self.proficiency != attack.bonus)
        tags = {"weapon", "aimed", "ranged" if action.ranged else "melee", ability, name_tag(action.name)}
        return Means(frozenset(tags), frozenset({"finesse", "heavy", "light"}), attacker.ability_modifier(ability))

    def in_effect(self, chosen: MonsterAction) -> MonsterAction:
        """The action that is played for the chosen one. An action that only uses one other is played as that one."""
        return (self.named(chosen.strikes[0]) if len(chosen.strikes) == 1 else None) or chosen

    def obstacle_to(self, action: MonsterAction) -> str:
        if action.name in self.late_legendary:
            return ""
        if action.occasion == "lair" and not self.in_lair:
            return f"{self.user} is not in its lair. Make it with /create monster lair:True."
        if action.cost > self.uses_left(LEGENDARY_ACTIONS):
            return f"{self.user} has too few legendary actions left. They come back at the start of its turn."
        counter = names.among(self.counters, self.in_effect(action).counter or action.counter)
        if not counter or counter.left:
            return ""
        refill = f"/counter set name:{counter.name} max:{counter.max} target:{self.user}"
        if counter.name in self.recharge:
            return f"{action.name} has not recharged. It can as {self.user}'s turn starts, or by {refill}."
        return f"{action.name} has no use left. It comes back with a {counter.refill} rest, or by {refill}."

    def is_ready(self, action: MonsterAction) -> bool:
        if action.cost and self.late_legendary:
            return action.name in self.late_legendary
        needed = [action, self.named(action.swaps_for) if action.swaps_for else action]
        return all(one and not self.obstacle_to(one) for one in needed)

    def labels(self) -> dict[str, str]:
        return {action.name: self.label(action) for action in self.actions}

    def label(self, action: MonsterAction) -> str:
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
        if counter := names.among(self.counters, action.counter):
            least = self.recharge.get(counter.name, 0)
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


NO_ACTIONS = Repertoire()
