"""What a sheet keeps about its spells, besides their names."""

import re
from typing import Annotated

from pydantic import Field

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling.amount import Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Bonus, Count, Label, Value, sparse
from rules.core.wording import quoted

SpellLevel = Annotated[int, Field(ge=0, le=9)]
_SAVE = re.compile(r"(str|dex|con|int|wis|cha)[a-z]*\b(.*)")
_FOR_NOTHING = re.compile(r"\b(nothing|none|no|negates?)\b")


class SpellUse(Value):
    """How a monster casts a spell that needs no slot."""

    level: SpellLevel = sparse(0)  # This is 0 for the spell's own level.
    counter: Label | None = sparse(None)


class Described(Value):
    """What the table has typed about a spell: all of one that is in no table, or other dice for one that is."""

    level: SpellLevel | None = Field(None, exclude_if=lambda level: level is None)
    damage: Written | None = sparse(None)
    heal: Written | None = sparse(None)
    grown: int = sparse(0, ge=0, le=9)  # The dice were typed at this step of the spell's growth, and grow from there.
    save: Ability | None = sparse(None)
    half: bool = sparse(False)
    always_hits: bool = sparse(False)
    concentration: bool = sparse(False)
    does: str = sparse("", max_length=limits.PRINTED_RULES_LENGTH)
    dc: Count = sparse(0)  # This and `to_hit` are the spell's own, where a sheet states them.
    to_hit: Bonus | None = Field(None, exclude_if=lambda bonus: bonus is None)

    @property
    def says_what_it_does(self) -> bool:
        return bool(self.damage or self.heal or self.does)


def read_save(typed: str) -> dict[str, object]:
    """The fields of `Described` that the `save` option of /cast gives."""
    words = typed.strip().lower()
    if words.startswith("attack"):
        return {"save": None, "half": False, "always_hits": False}
    if words.startswith(("none", "no ", "auto")):
        return {"save": None, "half": False, "always_hits": True}
    if match := _SAVE.match(words):
        return {"save": match[1], "half": not _FOR_NOTHING.search(match[2]), "always_hits": False}
    raise Refused(f"I can't read {quoted(typed)} as a save. Give dex for half, wis for nothing, attack or none.")
