"""The table of Lasting Wounds."""

from typing import Literal

from pydantic import model_validator

from rules.values import Count, Label, Value

Kind = Literal["lost_limb", "ruptured_organ", "lost_eye", "lost_sight", "lost_hearing", "infected", "custom"]

SENSES = ("lost_sight", "lost_hearing")  # Lost only once.

# In the order of the d6.
TABLE: dict[str, dict[str, object]] = {
    "lost_limb": {"name": "Lost limb", "hit": 2},
    "ruptured_organ": {"name": "Ruptured organ", "drain": 2},
    "lost_eye": {"name": "Lost eye", "hit": 1, "perception": 1},
    "lost_sight": {"name": "Lost sight", "hit": 4, "perception": 4},
    "lost_hearing": {"name": "Lost hearing", "perception": 2},
    "infected": {"name": "Infected", "drain": 1},
}


class LastingWound(Value):
    """It carries its own numbers, so a later change of house rule leaves it as it was given."""

    kind: Kind
    name: Label
    hit: Count = 0
    perception: Count = 0
    drain: Count = 0
    max_lost: Count = 0
    adapted: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_the_table(cls, data: object) -> object:
        return {**TABLE.get(str(data.get("kind")), {}), **data} if isinstance(data, dict) else data

    @classmethod
    def of(cls, kind: str) -> "LastingWound":
        return cls.model_validate({"kind": kind})

    @property
    def effect(self) -> str:
        effects = {
            f"−{self.hit} to hit": self.hit and not self.adapted,
            f"−{self.perception} to perception": self.perception and not self.adapted,
            "adapted": self.adapted,
            f"loses {self.drain} HP a day until treated": self.drain,
            f"maximum {self.max_lost} lower until treated": self.max_lost,
        }
        return ", ".join(text for text, held in effects.items() if held) or "no penalty"
