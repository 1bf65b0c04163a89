"""One fight's story, read from the journal. It holds player characters only."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.records.entry import Effect, Entry
from bot.records.events import EndFight
from bot.store import history
from bot.store.table import Table
from rules.core import describing
from rules.core.sheet import Sheet

# A recap reads at most this many entries, and this many changes to sheets. A longer fight is told from its last ones.
MOST = 10_000


@dataclass
class Track:
    """A character's sheet through the fight. A time's whole part is the round."""

    points: list[tuple[float, Sheet]]
    taken: int = 0
    healed: int = 0
    saves: int = 0
    corrections: list[float] = field(default_factory=list)

    @property
    def last(self) -> Sheet:
        _, sheet = self.points[-1]
        return sheet

    def out_of(self, sheet: Sheet) -> int:
        """Return the maximum that a sheet's HP is measured against.

        A maximum that was drained in the fight is harm done, so it counts as it was at first.
        """
        _, first = self.points[0]
        return max(sheet.max_hp, first.max_hp) if self.taken else sheet.max_hp

    def share(self, sheet: Sheet) -> float:
        return sheet.hp / self.out_of(sheet)

    def closest_call(self) -> tuple[float, Sheet]:
        """Return the point with the lowest share of HP, and of those the one with the most failed death saves."""
        living = [(time, sheet) for time, sheet in self.points if not sheet.dead] or self.points
        lowest = min(self.share(sheet) for _, sheet in living)
        ties = [(time, sheet) for time, sheet in living if self.share(sheet) == lowest]
        failures = [describing.status(sheet).failures for _, sheet in ties]
        return ties[failures.index(max(failures))]

    def _becomes(self, state: str) -> list[float]:
        times = []
        for (_, old), (time, new) in pairwise(self.points):
            entered = new.state == state and old.state != state
            # Someone who is already at 0 HP can die, but does not go down a second time.
            if entered and (old.hp or new.dead):
                times.append(time)
        return times

    @property
    def downs(self) -> list[float]:
        return self._becomes("dying")

    @property
    def deaths(self) -> list[float]:
        return self._becomes("dead")

    def follow(self, at: float, entry: Entry, effect: Effect) -> None:
        assert effect.before and effect.after
        if entry.state == "removed":
            self.corrections.append(at)
            return
        # A shape's hit points say nothing of how close its bearer came to falling.
        old, new = effect.before.sheet.own_form(), effect.after.sheet.own_form()
        report = effect.report
        corrects = bool(entry.request and entry.request.action.corrects)
        if (old.hp, old.max_hp, old.name, describing.status(old)) != (
            new.hp,
            new.max_hp,
            new.name,
            describing.status(new),
        ):
            self.points.append((at, new))
            ruling = entry.ruling
            if corrects or (ruling.fixed_by and not (ruling.only_answered or ruling.only_moved)):
                self.corrections.append(at)
        if not corrects:
            healed = 0 if effect.after.sheet.has_borrowed_hp else report.healed
            hp_lost = max(old.hp + healed - new.hp, 0)
            self.taken += min(report.taken, hp_lost)
            self.healed += healed
            self.saves += report.saves


@dataclass
class Recap:
    rounds: int
    tracks: list[Track] = field(default_factory=list)


class _TurnStart(NamedTuple):
    moment: int
    round: int


@dataclass
class _Stay:
    """The moments between which a character was in the fight, and their sheet as they joined."""

    sheet: Sheet
    since: int
    until: int
    read_from: int = 0  # If the character has too many entries, those before this moment are not read.

    def includes(self, moment: int) -> bool:
        return self.since < moment < self.until and moment >= self.read_from


async def recap(table: Table, start: Entry) -> Recap:
    end = await history.end_of(table, start)
    before_start = start.moment - 1
    last_moment = end.moment if end else table.last_moment
    after_end = last_moment + 1
    rows = await history.fight_rows(table, -start.channel, before_start, after_end, MOST)
    rows.reverse()
    turns = [_TurnStart(row.moment, row.round) for row in rows if row.round]
    other_entries = [row.number for row in rows if not row.round]
    all_stays = await _stays(table, start, other_entries, after_end)
    # Whoever left before the first turn took no part.
    first_turn = turns[0].moment if turns else last_moment
    stays = {id_: stay for id_, stay in all_stays.items() if stay.until > first_turn}

    moments = await _moments_by_entry(table, stays)
    # A roll that was still waiting when the fight ended belongs to its last round.
    late_rolls = end.event.waiting if end and isinstance(end.event, EndFight) else ()
    for number in late_rolls:
        moments[number] = after_end
    numbers = sorted(moments, key=lambda number: moments[number])[-MOST:]

    tracks = {}
    for id_, stay in stays.items():
        round_joined = max(_round_at(turns, stay.since), 1)
        tracks[id_] = Track([(round_joined, stay.sheet)])
    entries_in_round = Counter(_round_at(turns, moments[number]) for number in numbers)
    drawn_in_round = Counter[int]()
    async for entry in history.opened(table, numbers, keep=False):
        round_ = _round_at(turns, moments[entry.number])
        drawn_in_round[round_] += 1
        if entry.state not in ("applied", "removed"):
            continue
        # A round's entries are spread evenly across it. Whatever came before round 1 is drawn at its start.
        fraction = drawn_in_round[round_] / (entries_in_round[round_] + 1)
        time = round_ + fraction if round_ else 1.0
        for effect in entry.effects:
            id_ = effect.character.id
            if id_ not in stays or not (effect.before and effect.after):
                continue
            if stays[id_].includes(entry.moment) or entry.number in late_rolls:
                tracks[id_].follow(time, entry, effect)
    rounds = turns[-1].round if turns else 0
    return Recap(rounds, list(tracks.values()))


def _round_at(turns: list[_TurnStart], moment: int) -> int:
    """Return the round that a moment falls in, which is 0 before the first turn."""
    started = bisect(turns, moment, key=lambda turn: turn.moment)
    return turns[started - 1].round if started else 0


async def _moments_by_entry(table: Table, stays: dict[int, _Stay]) -> dict[int, int]:
    """Return the moment of each entry that tells of these characters. This also sets each stay's `read_from`."""
    moments = {}
    for id_, stay in stays.items():
        limit = MOST // len(stays)
        rows = await history.fight_rows(table, id_, stay.since, stay.until, limit)
        if len(rows) == limit:
            stay.read_from = min(row.moment for row in rows)
        for row in rows:
            if not row.quiet:
                moments[row.number] = row.moment
    return moments


async def _stays(table: Table, start: Entry, numbers: list[int], end: int) -> dict[int, _Stay]:
    """Return each player character's stay. One who leaves and joins again has a single stay that spans both."""
    stays: dict[int, _Stay] = {}
    async for entry in history.opened(table, numbers, keep=False):
        for change in entry.result.fights:
            if change.channel != start.channel or not change.after:
                continue
            present = set(change.after.order.ids)
            for effect in entry.effects:
                character = effect.character
                if not character.is_of_the_party:
                    continue
                if character.id in present:
                    stay = stays.setdefault(character.id, _Stay(character.sheet.own_form(), entry.moment, end))
                    stay.until = end
                elif character.id in stays:
                    stays[character.id].until = entry.moment + 1
    return stays
