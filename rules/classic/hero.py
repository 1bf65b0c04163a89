"""A player character of Classic 5E, who has classes and carries weapons."""

from collections.abc import Mapping
from typing import Self

from rules import limits, names
from rules.actions import Action, Edit
from rules.classic import description, editing, weapons
from rules.classic.actions import Arm
from rules.classic.conditions import STANCES
from rules.classic.numbers import Numbers
from rules.classic.weapons import Weapon
from rules.fifth import stances
from rules.fifth.actions import LevelUp, RemoveWeapon
from rules.fifth.activity import Activity
from rules.fifth.conditions import PRONE
from rules.fifth.sheet import ATTACK_BUTTON, STAND_BUTTON
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Sheet, Situation
from rules.status import Answer, Moves


class Hero(Numbers):
    editable = editing.EDITABLE
    offers_rests = True

    @property
    def hit_die(self) -> int:
        return max((size for size, left in self.dice_left.items() if left), default=self.classes[0].hit_die)

    # Weapons and attacks.

    def _armoury(self) -> dict[str, Weapon]:
        unarmed = [] if names.among(self.weapons, weapons.UNARMED.name) else [self.in_hand(weapons.UNARMED)]
        return {weapon.name: weapon for weapon in (*self.weapons, *unarmed)}

    def activities(self) -> Mapping[str, Activity]:
        return {name: weapon.activity for name, weapon in self._armoury().items()}

    def is_ranged(self, weapon: str) -> bool:
        return self._armoury()[weapon].ranged

    def _armed(self, weapon: Weapon, report: Report) -> Self:
        others = [one for one in self.weapons if names.key(one.name) != names.key(weapon.name)]
        if len(others) >= limits.WEAPONS:
            raise Unable(f"{self.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
        weapon = self.in_hand(weapon)
        report.head(f"is armed: {weapon.name}")
        report.confide(description.weapon(weapon))
        if weapon.to_hit_follows and not weapons.is_proficient(self.classes, weapon.kind, self.edition):
            report.confide("Their class is not proficient with it. If they are, give to_hit.")
        return self.but(weapons=[*others, weapon])

    def _disarmed(self, typed: str, report: Report) -> Self:
        name = self.weapon_named(typed)
        if not names.among(self.weapons, name):
            raise Unable("Every hero has an Unarmed Strike. To change its numbers, use /weapon add with that name.")
        report.head(f"no longer has {name}")
        return self.but(weapons=[weapon for weapon in self.weapons if weapon.name != name])

    # This game's own actions, and what it adds to the shared ones.

    def _play(self, action: Action, scene: Situation, report: Report) -> Sheet | None:
        match action:
            case Arm():
                return self._armed(action.weapon, report)
            case RemoveWeapon():
                return self._disarmed(action.name, report)
            case Edit():
                return editing.edit(self, action, report)
            case LevelUp():
                return editing.level_up(self, action, scene, report)
        return super()._play(action, scene, report)

    # What it says about itself, and what it offers.

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def moves(self, *, veiled: bool) -> Moves:
        """A table that has given out no weapons wants only hit points, and is offered nothing more."""
        if self.incapacity:
            return Moves()
        buttons = [ATTACK_BUTTON, Answer(id="aid", label="Heal")] if self.weapons else []
        if self.has(PRONE):
            buttons.append(STAND_BUTTON)
        if not self.weapons:
            return Moves(tuple(buttons))
        return Moves(tuple(buttons), Answer(id="stance", label="Take cover or dodge"), stances.choices(self, STANCES))

    def suggestions(self, option: str) -> dict[str, str]:
        match option:
            case "weapon":
                return {name: description.weapon(weapon) for name, weapon in self._armoury().items()}
            case "new weapon":
                return {kind: f"{kind} · {weapons.row(kind, self.edition).dice}" for kind in weapons.TABLE}
            case "carried":
                return self.suggestions("item")
            case "field":
                return {field: f"{field} · such as {example}" for field, example in editing.FIELDS.items()}
        return super().suggestions(option)
