"""The table of Lasting Wounds."""

from typing import Literal

from pydantic import model_validator

from rules.core.values import Count, Label, Value, sparse

Kind = Literal["lost_limb", "ruptured_organ", "lost_eye", "lost_sight", "lost_hearing", "infected", "custom"]

SENSES = ("lost_sight", "lost_hearing")  # A sense can be lost only once.

# The wounds are in the order of the d6's faces.
TABLE: dict[str, dict[str, object]] = {
    "lost_limb": {"name": "Lost limb", "hit": 2},
    "ruptured_organ": {"name": "Ruptured organ", "drain": 2},
    "lost_eye": {"name": "Lost eye", "hit": 1, "perception": 1},
    "lost_sight": {"name": "Lost sight", "hit": 4, "perception": 4},
    "lost_hearing": {"name": "Lost hearing", "perception": 2},
    "infected": {"name": "Infected", "drain": 1},
}


class LastingWound(Value):
    """A wound carries its own numbers, so a later change of house rule leaves it as it was given."""

    kind: Kind
    name: Label
    hit: Count = 0
    perception: Count = 0
    drain: Count = 0
    max_lost: Count = 0
    adapted: bool = False
    was_treated: bool = sparse(False)  # It had a daily loss, which has been stopped.

    @model_validator(mode="before")
    @classmethod
    def _from_the_table(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        defaults = TABLE.get(str(data.get("kind")), {})
        return {**defaults, **data}

    @classmethod
    def of(cls, kind: str) -> "LastingWound":
        return cls.model_validate({"kind": kind})

    @property
    def is_stopped(self) -> bool:
        would_drain = self.was_treated or bool(TABLE.get(self.kind, {}).get("drain"))
        return would_drain and not (self.drain or self.max_lost)

    @property
    def effect(self) -> str:
        effects = []
        if self.adapted:
            effects.append("adapted")
        else:
            if self.hit:
                effects.append(f"−{self.hit} to hit")
            if self.perception:
                effects.append(f"−{self.perception} to perception")
        if self.drain:
            effects.append(f"loses {self.drain} HP a day until treated")
        elif self.is_stopped:
            effects.append("treated, and its daily loss has stopped")
        if self.max_lost:
            effects.append(f"maximum {self.max_lost} lower until treated")
        return ", ".join(effects) or "no penalty"
