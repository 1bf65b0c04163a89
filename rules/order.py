"""Turn order, the same in every game."""

from collections.abc import Container
from itertools import takewhile

from rules import limits
from rules.refusal import Refused
from rules.values import Value


class Place(Value):
    id: int
    initiative: int
    bonus: int
    joined: int
    agility: int = 10
    group: int = 0  # Places with one number share a turn.

    @property
    def rank(self) -> tuple[int, int, int, int]:
        return -self.initiative, -self.bonus, -self.agility, self.joined


class Order(Value):
    places: tuple[Place, ...] = ()
    round: int = 0
    # The place as it was when the turn began, so that a changed initiative does not move the turn.
    turn: Place | None = None
    sharing: tuple[int, ...] = ()  # In a turn that several share, those who have yet to end their part.
    started: tuple[int, ...] = ()  # Who has had a turn start this round, even if they have left since.
    missed: tuple[int, ...] = ()  # Whose place went by before they joined, or while they were dead.
    skipped: tuple[int, ...] = ()  # Who was passed over as dead, in any round, and has not acted since.
    owed: tuple[int, ...] = ()  # Who acts next, for a turn that they should not have lost.
    left: tuple[int, ...] = ()

    @property
    def ids(self) -> list[int]:
        return [place.id for place in self.places]

    @property
    def active(self) -> tuple[int, ...]:
        return self.sharing or ((self.turn.id,) if self.turn else ())

    @property
    def acting(self) -> int | None:
        return self.active[0] if self.turn else None

    def joining(self, id_: int, initiative: int, bonus: int, agility: int = 10, group: int = 0) -> "Order":
        """Add a combatant, or change their initiative."""
        old = next((place for place in self.places if place.id == id_), None)
        if not old and len(self.places) >= limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS}. Make room with /fight remove.")
        joined = old.joined if old else max((place.joined for place in self.places), default=0) + 1
        new = Place(id=id_, initiative=initiative, bonus=bonus, joined=joined, agility=agility, group=group)
        missed = [other for other in self.missed if other != id_]
        # Someone still to act keeps this round's turn however high they are moved.
        if self.turn and new.rank < self.turn.rank and (not old or id_ in self.missed):
            missed.append(id_)
        places = sorted([*(place for place in self.places if place is not old), new], key=lambda p: p.rank)
        return self.but(places=places, missed=missed)

    def done(self, ids: Container[int]) -> "Order":
        """These have ended their part. With nobody left, there is no turn."""
        active = [id_ for id_ in self.active if id_ not in ids]
        return self.but(turn=self.turn if active else None, sharing=active if self.sharing else ())

    def without(self, id_: int) -> "Order":
        places = [place for place in self.places if place.id != id_]
        owed = [other for other in self.owed if other != id_]
        return self.done([id_]).but(places=places, owed=owed, left=(*self.left, id_))

    def restoring(self, id_: int) -> "Order":
        """Someone who never died after all acts next, if their turn went by meanwhile."""
        if id_ not in self.skipped or id_ not in self.ids:
            return self
        return self.but(skipped=[other for other in self.skipped if other != id_], owed=(*self.owed, id_))

    def advanced(self, dead: Container[int], unseen: Container[int] = ()) -> "Order":
        """The next turn. A group takes it together, and so does any run of the unseen."""
        living = [place for place in self.places if place.id not in dead]
        if not living:
            raise Refused("Nobody living is in this fight. Add someone with /fight join, or use /fight end.")
        if first := next((place for place in living if place.id in self.owed), None):
            ids = [place.id for place in _together([p for p in living if p.id in self.owed], unseen)]
            owed = [id_ for id_ in self.owed if id_ not in ids]
            return self.but(turn=first, sharing=ids if len(ids) > 1 else (), owed=owed)
        gone = {*self.started, *self.missed}
        to_come = [place for place in self.places if place.id not in gone] if self.round else []
        turn = _together([place for place in to_come if place.id not in dead], unseen)
        passed = [place.id for place in (to_come[: to_come.index(turn[0])] if turn else to_come)]
        ids = [place.id for place in turn]
        passed += [p.id for p in to_come if turn and p.id in dead and p.group and p.group == turn[0].group]
        skipped = tuple(id_ for id_ in dict.fromkeys((*self.skipped, *passed)) if id_ not in ids)
        if not turn:
            fresh = Order(places=self.places, round=self.round + 1, skipped=skipped, left=self.left)
            return fresh.advanced(dead, unseen)
        return self.but(
            turn=turn[0],
            sharing=ids if len(ids) > 1 else (),
            started=(*self.started, *ids),
            missed=(*self.missed, *passed),
            skipped=skipped,
        )


def _together(places: list[Place], unseen: Container[int]) -> list[Place]:
    """The first of these, and all who share its turn."""
    run = list(takewhile(lambda place: place.id in unseen, places)) or places[:1]
    ids, groups = {place.id for place in run}, {place.group for place in run if place.group}
    return [place for place in places if place.id in ids or place.group in groups]
