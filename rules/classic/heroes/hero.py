"""A player character of Classic 5E, who has classes and carries weapons."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Self

from rules.classic import extras, features, healing, weapons
from rules.classic.actions import Arm, Cast, Inspire
from rules.classic.conditions import STANCES
from rules.classic.features import DANGER_SENSE, EXTRA_ATTACK
from rules.classic.heroes import description, editing, uses
from rules.classic.heroes.numbers import Numbers
from rules.classic.lasting import RAGE
from rules.classic.spells import aiming
from rules.classic.weapons import Style, Weapon
from rules.core import limits, names
from rules.core.actions import Action, Edit, UseCounter
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling.d20 import ADVANTAGE, D20Test, Modifier
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.status import Answer, AttackChoices, Moves
from rules.fifth import stances
from rules.fifth.actions import Act, Attack, EditWeapon, LevelUp, RemoveWeapon
from rules.fifth.activity import Activity
from rules.fifth.conditions import PRONE
from rules.fifth.sheet import ATTACK_BUTTON, STAND_BUTTON
from rules.fifth.stats import AnyStats


class Hero(Numbers):
    editable = editing.EDITABLE
    offers_rests = True

    @property
    def hit_die(self) -> int:
        return max((size for size, left in self.dice_left.items() if left), default=self.classes[0].hit_die)

    def modifiers(self, test: D20Test) -> list[Modifier]:
        found = super().modifiers(test)
        if test != D20Test.DEX_SAVE or not self.has_feature(DANGER_SENSE) or self.incapacity:
            return found
        is_unaware = self.edition == "2014" and (self.has("Blinded") or self.has("Deafened"))
        return found if is_unaware else [*found, Modifier(DANGER_SENSE, edge=ADVANTAGE)]

    # Weapons and attacks.

    def _armoury(self) -> dict[str, Weapon]:
        unarmed = [] if names.among(self.weapons, weapons.UNARMED.name) else [self.in_hand(weapons.UNARMED)]
        return {weapon.name: weapon for weapon in (*self.weapons, *unarmed)}

    def activities(self) -> Mapping[str, Activity]:
        return {name: weapon.activity for name, weapon in self._armoury().items()}

    def style_of(self, weapon: str) -> Style:
        return weapons.style(self.wielder, self._armoury()[weapon])

    def weapon_in_spell(self, typed: str, modifier: int) -> Activity:
        weapon = self._armoury()[self.weapon_named(typed)].but(to_hit_follows=True)
        wielder = replace(self.wielder, str_modifier=modifier, dex_modifier=modifier)
        return weapons.in_the_hands_of(wielder, weapon).activity

    def strikes(self, action: Action) -> list[Action]:
        if isinstance(action, Attack) and EXTRA_ATTACK in action.extras:
            return [action] * features.attacks(self.classes)
        return super().strikes(action)

    def attack_choices(self) -> AttackChoices:
        own = {names.identifier(feature): feature for feature in extras.FEATURES if self.has_feature(feature)}
        if self.has_feature(EXTRA_ATTACK):
            own[names.identifier(EXTRA_ATTACK)] = f"{EXTRA_ATTACK}: make {features.attacks(self.classes)} attacks"
        return AttackChoices(modes={}, extras={**own, **super().attack_choices().extras})

    def attack_from_form(self, weapon: str, mode: str, ticked: set[str]) -> Action:
        chosen = [feature for feature in extras.FEATURES if names.identifier(feature) in ticked]
        return (
            super().attack_from_form(weapon, mode, ticked).but(extras=[one for one in chosen if self.has_feature(one)])
        )

    def form_of_attack(self, action: Action | None) -> tuple[str, set[str]]:
        """What costs nothing is remembered. Distance is not, since the usual one depends on the weapon."""
        kept = set(action.extras) & {features.SNEAK_ATTACK} if isinstance(action, Attack) else set()
        if self.has_feature(EXTRA_ATTACK):
            kept.add(EXTRA_ATTACK)
        return "", set(map(names.identifier, kept))

    def _armed(self, weapon: Weapon, report: Report) -> Self:
        others = [one for one in self.weapons if names.key(one.name) != names.key(weapon.name)]
        if len(others) >= limits.WEAPONS:
            raise Unable(f"{self.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
        weapon = self.in_hand(weapon)
        report.head(f"is armed: {weapon.name}" if len(others) == len(self.weapons) else f"has {weapon.name} changed")
        report.confide(description.weapon(weapon))
        if weapon.to_hit_follows and not weapons.is_proficient(self.classes, weapon.kind, self.edition):
            report.confide("Their class is not proficient with it. If they are, give to_hit.")
        held = [weapon if one not in others else one for one in self.weapons]
        return self.but(weapons=held if weapon in held else [*others, weapon])

    def _disarmed(self, typed: str, report: Report) -> Self:
        name = self.weapon_named(typed)
        if not names.among(self.weapons, name):
            raise Unable("Every hero has an Unarmed Strike. To change its numbers, use /weapon add with that name.")
        report.head(f"no longer has {name}")
        return self.but(weapons=[weapon for weapon in self.weapons if weapon.name != name])

    # This game's own actions, and what it adds to the shared ones.

    def _play(self, action: Action, situation: Situation, report: Report) -> Sheet | None:
        match action:
            case UseCounter() if names.key(names.unlabelled(action.name)) == names.key(RAGE) and self.has_feature(RAGE):
                return uses.rage(self, action, report)
            case EditWeapon():
                weapons.require_no_firearm(action.options, self.name)
                return self._armed(
                    weapons.edited(self._armoury()[self.weapon_named(action.name)], action.options), report
                )
            case Arm():
                return self._armed(action.weapon, report)
            case RemoveWeapon():
                return self._disarmed(action.name, report)
            case Edit():
                return editing.edit(self, action, report)
            case LevelUp():
                return editing.level_up(self, action, situation, report)
        return super()._play(action, situation, report)

    def updated_to(self, new: Self, unstated: Collection[str]) -> Self:
        return editing.updated(self, new, unstated)

    def act_on(self, target: AnyStats, action: Act, situation: Situation, report: Report) -> AnyStats:
        if isinstance(action, Inspire):
            return uses.inspire(self, target, report)
        return super().act_on(target, action, situation, report)

    def healing_with(self, source: str) -> Action:
        if source.startswith(aiming.SPELL):
            return Cast(spell=source.removeprefix(aiming.SPELL))
        return super().healing_with(source)

    def using(self, counter: str, count: int, *, on_another: bool) -> Action | None:
        held = names.among(self.counters, counter)
        return uses.action_for(held.name, count, on_another=on_another) if held else None

    # What it says about itself, and what it offers.

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def moves(self, *, for_players: bool) -> Moves:
        """A table that has given out no weapons or spells wants only hit points, and is offered nothing more."""
        if self.incapacity:
            return Moves()
        buttons = [*([ATTACK_BUTTON] if self.weapons else []), *self.spell_moves()]
        if not buttons:
            return Moves((STAND_BUTTON,) if self.has(PRONE) else ())
        if uses.may_rage(self):
            buttons.append(Answer(id="rage", label=RAGE))
        buttons.append(Answer(id="aid", label="Heal"))
        if self.has(PRONE):
            buttons.append(STAND_BUTTON)
        menu = Answer(id="stance", label="Take cover or dodge")
        return Moves(tuple(buttons), menu, stances.choices(self, STANCES), tuple(self.sustained_moves()))

    def suggestions(self, option: str) -> dict[str, str]:
        match option:
            case "weapon":
                return {name: description.weapon(weapon) for name, weapon in self._armoury().items()}
            case "new weapon":
                return {kind: f"{kind} · {weapons.row(kind, self.edition).dice}" for kind in weapons.TABLE}
            case "carried":
                return aiming.healing_spells(self) | healing.feature_labels(self) | self.suggestions("item")
            case "field":
                return {field: f"{field} · such as {example}" for field, example in editing.FIELDS.items()}
        return super().suggestions(option)
