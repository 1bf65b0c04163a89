"""A monster's numbers, as its stat block gives them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field

from rules.classic.body import ABILITIES
from rules.classic.caster import Caster
from rules.classic.features import EVASION, UNCANNY_DODGE
from rules.classic.monsters.parts import MOST_ACTIONS, MonsterAction, Name, Note, Regeneration
from rules.classic.own_spells import SpellUse
from rules.classic.spells import tables
from rules.core import names
from rules.core.refusal import Refused
from rules.core.rolling.amount import Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, sparse
from rules.fifth.activity import Size

LONGEST_SHEET = 16_000  # A monster that a file brings in has at most this many bytes of JSON.
_USUAL_HIT_DIE = 8


class MonsterNumbers(Caster):
    """Attributes:
    kind: The name of its stat block. Only a monster has this.
    has_player: The GM has given it to a player, and so it counts as one of the party.
    recharge: For each counter that comes back as its turn starts, the least that a d6 must show.
    traits: The names of its traits and reactions.
    remarks: What the stat block says outside its actions that is not played.
    """

    kind: Name
    size: Size = "medium"
    creature_type: Name = "unknown"
    cr: Annotated[str, Field(max_length=4)] = ""
    proficiency_bonus: Count = 2
    hp_dice: Written | None = sparse(None)
    death_saves: bool = False
    has_player: bool = sparse(False)

    actions: tuple[MonsterAction, ...] = Field((), max_length=MOST_ACTIONS)
    recharge: dict[str, Annotated[int, Field(ge=1, le=6)]] = sparse({})
    traits: tuple[Name, ...] = sparse(())
    regeneration: Regeneration | None = sparse(None)
    remarks: tuple[Note, ...] = sparse(())

    caster_level: Count = sparse(0)
    spell_uses: dict[str, SpellUse] = sparse({})

    @property
    def npc(self) -> bool:
        return not self.has_player

    @property
    def proficiency(self) -> int:
        return self.proficiency_bonus

    @property
    def build(self) -> tuple[Size, str]:
        return self.size, self.creature_type

    @property
    def hit_die(self) -> int:
        return (self.hp_dice.terms[0].sides if self.hp_dice else 0) or _USUAL_HIT_DIE

    def save_bonus(self, ability: Ability) -> int:
        return self.save_bonuses.get(ability, self.ability_modifier(ability))

    def skill_bonus(self, skill: str) -> int:
        return self.skill_bonuses.get(skill, super().skill_bonus(skill))

    def has_feature(self, feature: str) -> bool:
        """Of a hero's features, a monster has only those that need no class level."""
        return feature in (EVASION, UNCANNY_DODGE) and feature in self.traits

    @property
    def level_for_cantrips(self) -> int:
        return self.caster_level or (int(self.cr) if self.cr.isdecimal() else 1)

    @property
    def needs_slots(self) -> bool:
        return any(self.all_slots.values())

    def spell_use(self, name: str) -> SpellUse | None:
        return next((use for own, use in self.spell_uses.items() if tables.is_same(own, name)), None)

    def action_named(self, name: str) -> MonsterAction | None:
        return names.among(self.actions, name)

    def uses_left(self, counter: str) -> int:
        """With its counter taken off the sheet, a thing is no longer limited."""
        held = names.among(self.counters, counter) if counter else None
        return held.left if held else 1_000

    # An export lists a monster's attacks as weapons too. They follow from its actions, and are not read back.

    @classmethod
    def export_keys(cls) -> list[str]:
        return [*super().export_keys(), "weapons"]

    def exported(self) -> dict[str, Any]:
        values = super().exported()
        values["weapons"] = [
            {"name": action.name, "damage": played.damage.written if played.damage else "0", "to_hit": roll.bonus}
            for action in self.actions
            if (played := action.activity) and (roll := played.attack)
        ]
        values["hit_dice"] = {str(self.hit_die): self.hit_dice}
        return values

    @classmethod
    def imported(cls, values: Mapping[str, Any]) -> Self:
        given = cls.as_stored(values)
        given.pop("weapons", None)
        scores = {ability: given.pop(ability, 10) for ability in ABILITIES}
        if isinstance(by_size := given.get("hit_dice"), dict):
            given["hit_dice"] = next(iter(by_size.values()), 0)
        sheet = cls.checked({"full_max_hp": given.get("max_hp"), **given, "scores": scores})
        if len(sheet.model_dump_json()) > LONGEST_SHEET:
            raise Refused(f"its numbers and names come to more than {LONGEST_SHEET:,} bytes. Remove some actions.")
        if max(sheet.maximum_in_force, 1) != sheet.max_hp:
            return sheet.but(**sheet.changes_for_maximum(sheet.max_hp))
        return sheet
