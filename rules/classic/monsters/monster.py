"""A monster's sheet, with the numbers and the actions of its stat block."""

from typing import Annotated, Self

from pydantic import Field

from rules.classic.creatures import book
from rules.classic.creatures.parts import (
    MOST_ACTIONS,
    MonsterAction,
    Name,
    Note,
    with_newer_actions,
)
from rules.classic.creatures.repertoire import Repertoire
from rules.classic.creatures.summons import Summoned
from rules.classic.own_spells import SpellUse
from rules.classic.sheet import EDIT_OPTIONS, ClassicSheet
from rules.classic.spells import tables
from rules.core import limits, names
from rules.core.conditions import Condition, named
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount, Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, Positive, sparse
from rules.fifth import skills
from rules.fifth.activity import Size
from rules.fifth.features.in_force import Origins

LONGEST_SHEET = 16_000  # A monster that a file brings in has at most this many bytes of JSON.
_USUAL_HIT_DIE = 8


class Monster(ClassicSheet):
    """One of the GM's monsters, or one that a player runs.

    Attributes:
        kind: The name of its stat block. Only a monster has this.
        has_player: The GM has given it to a player, and so it counts as one of the party.
        recharge: For each counter that comes back as its turn starts, the least that a d6 must show.
        traits: The names of its traits and reactions.
        remarks: What the stat block says outside its actions that is not played.
        lair_uses: The larger maximum that each of these counters has in its lair.
        late_legendary: Its turn has begun and it has not acted, so it can still take one of these for the turn before.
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
    remarks: tuple[Note, ...] = sparse(())
    in_lair: bool = sparse(False)
    lair_uses: dict[Name, Positive] = sparse({}, max_length=limits.COUNTERS)
    late_legendary: tuple[Name, ...] = sparse(())
    summoned: Summoned | None = sparse(None)

    caster_level: Count = sparse(0)
    spell_uses: dict[str, SpellUse] = sparse({})

    editable = (*EDIT_OPTIONS, "str", "int", "slots", "spells", "spell_dc", "immune", "vulnerable")
    not_exported = ClassicSheet.not_exported | {"late_legendary"}
    needs_gm_view = True
    instead = {  # noqa: RUF012 (it is a ClassVar in the base)
        **ClassicSheet.instead,
        "levelup": "A monster has no levels: use /character edit or /gm set.",
    }

    @property
    def npc(self) -> bool:
        return not self.has_player

    @property
    def proficiency(self) -> int:
        return self.proficiency_bonus

    @property
    def own_build(self) -> tuple[Size, str]:
        return self.size, self.creature_type

    @property
    def challenge(self) -> float:
        return book.challenge(self.cr)

    @property
    def hit_die(self) -> int:
        return (self.hp_dice.terms[0].sides if self.hp_dice else 0) or _USUAL_HIT_DIE

    def own_save(self, ability: Ability) -> int:
        return self.save_bonuses.get(ability, self.ability_modifier(ability))

    def own_skill(self, skill: str) -> int:
        return self.skill_bonuses.get(skill, self.ability_modifier(skills.CHECKS[skill]))

    @property
    def origins(self) -> Origins:
        return super().origins._replace(traits=self.traits)

    @property
    def level_for_cantrips(self) -> int:
        return self.caster_level or (int(self.cr) if self.cr.isdecimal() else 1)

    @property
    def needs_slots(self) -> bool:
        return any(self.all_slots.values())

    def spell_use(self, name: str) -> SpellUse | None:
        return next((use for own, use in self.spell_uses.items() if tables.is_same(own, name)), None)

    @property
    def template(self) -> str:
        return self.kind

    @property
    def hit_point_dice(self) -> Amount | None:
        return self.hp_dice

    def with_hit_points(self, hp: int) -> Self:
        return self.but(hp=hp, max_hp=hp, full_max_hp=hp)

    @property
    def is_summoned(self) -> bool:
        return self.summoned is not None

    @property
    def bond(self) -> Condition | None:
        return named(self.conditions, self.summoned.condition) if self.summoned else None

    @property
    def follows_its_summoner(self) -> bool:
        return bool(self.summoned and self.summoned.follows_caster)

    def broken_loose(self) -> Self | None:
        return self.but(summoned=None, has_player=False) if self.summoned and self.summoned.turns_hostile else None

    def given_to_a_player(self) -> Self:
        return self.but(has_player=True)

    def renewed(self) -> Self:
        own = self.own_form()
        whole = own.but(summoned=None, raised=0, drained=0, max_hp=max(own.full_max_hp, own.hp))
        return ClassicSheet.renewed(whole).but(slots=self.all_slots).with_hit_points(self.full_max_hp)

    @property
    def has_a_lair(self) -> bool:
        return bool(self.lair_uses) or any(action.occasion == "lair" for action in self.actions)

    def in_its_lair(self) -> Self:
        if not self.has_a_lair:
            raise Refused(
                f"The stat block of {self.kind} has no lair actions, and no more uses in a lair. Leave out lair, or "
                "give /gm paste a stat block that has a Lair Actions heading."
            )
        counters = [
            counter.but(max=uses, left=uses) if (uses := self.lair_uses.get(counter.name)) else counter
            for counter in self.counters
        ]
        return self.but(in_lair=True, counters=counters)

    def leave_fight(self) -> Self:
        sheet = super().leave_fight()
        return sheet.but(late_legendary=()) if sheet.late_legendary else sheet

    def under(self, house: House) -> Self:
        sheet = super().under(house)
        return sheet.with_what_its_kind_gained() if sheet.rules_version > self.rules_version else sheet

    def with_what_its_kind_gained(self) -> Self:
        """A release made monsters with no rules for their traits. One that is still the bestiary's gains them."""
        kinds = (self.model_validate_json(line) for line in book.lines_of(self.kind))
        kind = next((one for one in kinds if (one.hp_dice, one.ac) == (self.hp_dice, self.ac)), None)
        if not kind:
            return self
        counters = [one for one in kind.counters if not names.among(self.counters, one.name)]
        features = [one for one in kind.features if not names.among(self.features, one.name)]
        return self.but(
            actions=with_newer_actions(self.actions, kind.actions, [one.name for one in features]),
            features=(*self.features, *features)[: limits.FEATURES],
            counters=(*self.counters, *(one for one in counters if names.among(features, one.name))),
            traits=kind.traits,
            lair_uses=kind.lair_uses,
        )

    # Its actions.

    @property
    def own_repertoire(self) -> Repertoire:
        return Repertoire(
            self.name,
            self.actions,
            self.counters,
            self.recharge,
            self.proficiency,
            self.kind,
            self.in_lair,
            self.late_legendary,
        )

    def is_given_away_by(self, text: str) -> bool:
        return self.own_repertoire.public_name(text) != text
