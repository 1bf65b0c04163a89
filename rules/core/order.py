"""Turn order, the same in every game."""

from collections.abc import Container
from itertools import takewhile

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.values import Value

LAIR_INITIATIVE = 20  # A lair acts at this count, and loses ties.


class Place(Value):
    """One combatant's place in the order."""

    id: int
    initiative: int
    bonus: int
    joined: int
    agility: int = 10
    group: int = 0  # Places with one number share a turn.

    @property
    def turn_key(self) -> int:
        """A number that is the same for all who share a turn. It is below 0 for someone in no group."""
        return self.group or -self.id

    @property
    def rank(self) -> tuple[int, int, int, int]:
        return -self.initiative, -self.bonus, -self.agility, self.joined


class Order(Value):
    places: tuple[Place, ...] = ()
    round: int = 0
    # This is the place as it was when the turn began, so that a changed initiative does not move the turn.
    turn: Place | None = None
    sharing: tuple[int, ...] = ()  # These have yet to end their part of a turn that several share.
    started: tuple[int, ...] = ()  # These have had a turn start this round, even if they have left since.
    missed: tuple[int, ...] = ()  # This round passed these before they joined, or while they were dead.
    skipped: tuple[int, ...] = ()  # These were passed over as dead, in any round, and have not acted since.
    owed: tuple[int, ...] = ()  # These act next, for a turn that they should not have lost.
    left: tuple[int, ...] = ()

    @property
    def ids(self) -> list[int]:
        return [place.id for place in self.places]

    @property
    def active(self) -> tuple[int, ...]:
        if self.sharing:
            return self.sharing
        return (self.turn.id,) if self.turn else ()

    @property
    def acting(self) -> int | None:
        return self.active[0] if self.turn else None

    def previous(self, dead: Container[int]) -> int | None:
        """The id of someone whose turn ended as this one began."""
        earlier = [id_ for id_ in self.started if id_ not in self._sharers]
        last_round = [id_ for id_ in self.ids if id_ not in dead] if self.round > 1 else []
        return next(reversed(earlier or last_round), None)

    @property
    def _sharers(self) -> list[int]:
        return [place.id for place in self.places if self.turn and place.turn_key == self.turn.turn_key]

    def has_passed(self, count: int, dead: Container[int]) -> bool:
        """Whether this round has gone below an initiative count, or has come to its last turn."""
        gone = {*self.started, *self.missed}
        is_last = all(id_ in gone or id_ in dead for id_ in self.ids)
        return self.turn is not None and (self.turn.initiative < count or is_last)

    def joining(self, id_: int, initiative: int, bonus: int, agility: int = 10, group: int = 0) -> "Order":
        """Add a combatant, or change their initiative."""
        old = next((place for place in self.places if place.id == id_), None)
        if not old and len(self.places) >= limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS}. Make room with /fight remove.")
        last_joined = max((place.joined for place in self.places), default=0)
        joined = old.joined if old else last_joined + 1
        new = Place(id=id_, initiative=initiative, bonus=bonus, joined=joined, agility=agility, group=group)
        missed = [other for other in self.missed if other != id_]
        # Someone still to act keeps this round's turn however high they are moved.
        if self.turn and new.rank < self.turn.rank and (not old or id_ in self.missed):
            missed.append(id_)
        others = [place for place in self.places if place is not old]
        places = sorted([*others, new], key=lambda place: place.rank)
        return self.but(places=places, missed=missed)

    def done(self, ids: Container[int]) -> "Order":
        """End these combatants' part of the turn. With nobody left, there is no turn."""
        active = [id_ for id_ in self.active if id_ not in ids]
        return self.but(turn=self.turn if active else None, sharing=active if self.sharing else ())

    def without(self, id_: int) -> "Order":
        places = [place for place in self.places if place.id != id_]
        owed = [other for other in self.owed if other != id_]
        return self.done([id_]).but(places=places, owed=owed, left=(*self.left, id_))

    def restoring(self, id_: int) -> "Order":
        """Give back a turn to a combatant who was skipped as dead.

        Someone who never died after all acts next, if their turn went by meanwhile.
        """
        if id_ not in self.skipped or id_ not in self.ids:
            return self
        return self.but(skipped=[other for other in self.skipped if other != id_], owed=(*self.owed, id_))

    def advanced(self, dead: Container[int], hidden: Container[int] = ()) -> "Order":
        """Start the next turn. A group takes it together, and so does any run of hidden characters."""
        living = [place for place in self.places if place.id not in dead]
        if not living:
            raise Refused("Nobody living is in this fight. Add someone with /fight join, or use /fight end.")
        owed_a_turn = [place for place in living if place.id in self.owed]
        if owed_a_turn:
            return self._with_owed_turn(_together(owed_a_turn, hidden))

        gone = {*self.started, *self.missed}
        to_come = [place for place in self.places if place.id not in gone] if self.round else []
        living_to_come = [place for place in to_come if place.id not in dead]
        if not living_to_come:
            skipped = self._skipped_with([place.id for place in to_come])
            next_round = Order(places=self.places, round=self.round + 1, skipped=skipped, left=self.left)
            return next_round.advanced(dead, hidden)

        acting = _together(living_to_come, hidden)
        ids = [place.id for place in acting]
        passed = _passed_over(to_come, acting[0], dead)
        return self.but(
            turn=acting[0],
            sharing=ids if len(ids) > 1 else (),
            started=(*self.started, *ids),
            missed=(*self.missed, *passed),
            skipped=[id_ for id_ in self._skipped_with(passed) if id_ not in ids],
        )

    def _with_owed_turn(self, acting: list[Place]) -> "Order":
        ids = [place.id for place in acting]
        still_owed = [id_ for id_ in self.owed if id_ not in ids]
        return self.but(turn=acting[0], sharing=ids if len(ids) > 1 else (), owed=still_owed)

    def _skipped_with(self, passed: list[int]) -> tuple[int, ...]:
        """Return those already skipped and then these, each only once."""
        return tuple(dict.fromkeys((*self.skipped, *passed)))


def _passed_over(to_come: list[Place], first: Place, dead: Container[int]) -> list[int]:
    """Return the dead whose place goes by when `first` starts a turn: those before it, and those in its group."""
    passed = [place.id for place in to_come[: to_come.index(first)]]
    if first.group:
        passed += [place.id for place in to_come if place.id in dead and place.group == first.group]
    return passed


def _together(places: list[Place], hidden: Container[int]) -> list[Place]:
    """Return the first of these places, and all that share its turn."""
    hidden_run = list(takewhile(lambda place: place.id in hidden, places))
    leaders = hidden_run or places[:1]
    ids = {place.id for place in leaders}
    groups = {place.group for place in leaders if place.group}
    return [place for place in places if place.id in ids or place.group in groups]
