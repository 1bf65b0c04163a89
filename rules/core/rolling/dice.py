"""Dice that remember their faces, so that an action can be played again."""

from dataclasses import dataclass, field
from typing import Protocol

from rules.core.refusal import Refused
from rules.core.wording import plus

REROLLED = "→"
BEHIND_THE_SCREEN = "gm/"  # A purpose that begins with this is rolled behind the GM's screen.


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

    def at(self, place: int) -> "Dice":
        """The dice that the actor rolls for each target in turn. They stay with the action if its target changes."""
        return Dice(self.chance, self.faces, f"{self.scope}{place}:" if place else self.scope)

    def within(self, part: str) -> "Dice":
        return Dice(self.chance, self.faces, f"{self.scope}{part} ")

    def outermost(self) -> "Dice":
        """A target's own dice, outside every part that they have been taken `within`."""
        character, slash, _ = self.scope.partition("/")
        return Dice(self.chance, self.faces, character + slash)

    def behind_the_screen(self) -> "Dice":
        return Dice(self.chance, self.faces, f"{BEHIND_THE_SCREEN}{self.scope}")

    def roll(self, purpose: str, count: int, sides: int) -> list[int]:
        faces = self.faces.setdefault(f"{self.scope}{purpose} d{sides}", [])
        while len(faces) < count:
            faces.append(self.chance.randint(1, sides))
        return faces[:count]

    def shown(self, purpose: str, sides: int) -> list[int]:
        """The faces that have been rolled for every purpose that begins with this."""
        start, end = f"{self.scope}{purpose}", f" d{sides}"
        rolled = [faces for key, faces in self.faces.items() if key.startswith(start) and key.endswith(end)]
        return [face for faces in rolled for face in faces]

    def die(self, purpose: str, sides: int) -> int:
        return self.roll(purpose, 1, sides)[0]

    def d20(self, purpose: str, edge: int, typed: int | None, rerolls: int = 0) -> tuple[int, str]:
        """The face that counts, and how it came about.

        `edge` is 1 for advantage, and -1 for disadvantage. One die that shows `rerolls` or less is rolled again.
        """
        if typed is not None:
            return typed, f"real die ({typed})"
        faces = self.roll(purpose, 2 if edge else 1, 20)
        how = {0: "", 1: " at advantage", -1: " at disadvantage"}[edge]
        shown = list(map(str, faces))
        if min(faces) <= rerolls:
            place = faces.index(min(faces))
            faces[place] = self.die(f"{purpose} again", 20)
            shown[place] += f"{REROLLED}{faces[place]}"
        kept = max(faces) if edge > 0 else min(faces)
        return kept, f"d20{how} ({', '.join(shown)})"

    def check(self, purpose: str, bonus: int, *, disadvantage: bool = False, typed: int | None = None) -> Roll:
        edge = -1 if disadvantage else 0
        face, text = self.d20(purpose, edge, typed)
        return Roll(face + bonus, f"{text}{plus(bonus)} = {face + bonus}")


def real_face(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refused(f"A d{sides} cannot show {face}. Type the face alone, 1 to {sides}, without any bonus.")
    return face
