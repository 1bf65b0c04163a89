from dataclasses import dataclass, field
from typing import Protocol

from rules.refusal import Refused
from rules.wording import plus

UNSEEN = "gm/"


class Chance(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


@dataclass(frozen=True)
class Roll:
    total: int
    text: str


@dataclass(frozen=True)
class Dice:
    """Faces kept by purpose, so an action run again sees the same dice and rolls only those it lacks."""

    chance: Chance
    faces: dict[str, list[int]] = field(default_factory=dict)
    scope: str = ""

    def of(self, character: int) -> "Dice":
        """The dice that one target of a group rolls for itself."""
        return Dice(self.chance, self.faces, f"{character}/")

    def behind_the_screen(self) -> "Dice":
        return Dice(self.chance, self.faces, f"{UNSEEN}{self.scope}")

    def roll(self, purpose: str, count: int, sides: int) -> list[int]:
        faces = self.faces.setdefault(f"{self.scope}{purpose} d{sides}", [])
        while len(faces) < count:
            faces.append(self.chance.randint(1, sides))
        return faces[:count]

    def die(self, purpose: str, sides: int) -> int:
        return self.roll(purpose, 1, sides)[0]

    def check(self, purpose: str, bonus: int, *, disadvantage: bool = False, typed: int | None = None) -> Roll:
        if typed is not None:
            face, text = typed, f"real die ({typed})"
        elif disadvantage:
            first, second = self.roll(purpose, 2, 20)
            face, text = min(first, second), f"d20 at disadvantage ({first}, {second})"
        else:
            face = self.die(purpose, 20)
            text = f"d20 ({face})"
        return Roll(face + bonus, f"{text}{plus(bonus)} = {face + bonus}")


def real_face(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refused(f"A d{sides} cannot show {face}. Type the face alone, 1 to {sides}, without any bonus.")
    return face
