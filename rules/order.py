"""Turn order, the same in every game."""

from collections.abc import Container

from rules import limits
from rules.refusal import Refused
from rules.values import Value


class Place(Value):
    id: int
    initiative: int
    bonus: int
    joined: int

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.initiative, -self.bonus, self.joined


class Order(Value):
    places: tuple[Place, ...] = ()
    round: int = 0
    # The place as it was when the turn began, so that a changed initiative does not move the turn.
    turn: Place | None = None
    started: tuple[int, ...] = ()  # Who has had a turn start this round, even if they have left since.
    missed: tuple[int, ...] = ()  # Whose place went by before they joined, or while they were dead.
    left: tuple[int, ...] = ()

    @property
    def ids(self) -> list[int]:
        return [place.id for place in self.places]

    @property
    def acting(self) -> int | None:
        return self.turn.id if self.turn else None

    def joining(self, id_: int, initiative: int, bonus: int) -> "Order":
        """Add a combatant, or change their initiative."""
        old = next((place for place in self.places if place.id == id_), None)
        if not old and len(self.places) >= limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS}. Make room with /fight remove.")
        joined = old.joined if old else max((place.joined for place in self.places), default=0) + 1
        new = Place(id=id_, initiative=initiative, bonus=bonus, joined=joined)
        missed = [other for other in self.missed if other != id_]
        # Someone still to act keeps this round's turn however high they are moved.
        if self.turn and new.rank < self.turn.rank and (not old or id_ in self.missed):
            missed.append(id_)
        places = sorted([*(place for place in self.places if place != old), new], key=lambda p: p.rank)
        return self.but(places=places, missed=missed)

    def without(self, id_: int) -> "Order":
        places = [place for place in self.places if place.id != id_]
        return self.but(places=places, turn=None if self.acting == id_ else self.turn, left=(*self.left, id_))

    def advanced(self, dead: Container[int]) -> "Order":
        if all(place.id in dead for place in self.places):
            raise Refused("Nobody living is in this fight. Add someone with /fight join, or use /fight end.")
        missed = list(self.missed)
        for place in self.places if self.round else ():
            if place.id in self.started or place.id in missed:
                continue
            if place.id not in dead:
                return self.but(turn=place, started=(*self.started, place.id), missed=missed)
            missed.append(place.id)
        return Order(places=self.places, round=self.round + 1, left=self.left).advanced(dead)
