"""One fight's story, read from the journal. It holds player characters only."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from bot.records import Effect, Entry
from bot.store import history
from bot.store.table import Table
from rules.sheet import Sheet


@dataclass
class Track:
    """A character's sheet through the fight. A time's whole part is the round."""

    points: list[tuple[float, Sheet]]
    taken: int = 0
    healed: int = 0
    saves: int = 0

    @property
    def last(self) -> Sheet:
        return self.points[-1][1]

    def closest_call(self) -> tuple[float, Sheet]:
        living = [point for point in self.points if not point[1].dead] or self.points
        return min(living, key=lambda point: (point[1].hp / point[1].max_hp, -point[1].status().failures))

    def _becomes(self, state: str) -> list[float]:
        steps = pairwise(self.points)
        return [at for (_, old), (at, new) in steps if new.state == state != old.state and (old.hp or new.dead)]

    @property
    def downs(self) -> list[float]:
        return self._becomes("dying")

    @property
    def deaths(self) -> list[float]:
        return self._becomes("dead")


@dataclass
class Recap:
    rounds: int
    tracks: list[Track] = field(default_factory=list)


async def recap(table: Table, channel: int, before: int) -> Recap | None:
    entries = await history.last_fight(table, channel, before)
    if not entries:
        return None
    events = _events(entries, channel)
    tracks: dict[int, Track] = {}
    in_round = Counter(round_ for round_, _ in events)
    seen: Counter[int] = Counter()
    for round_, effects in events:
        seen[round_] += 1
        # Whatever came before round 1 is drawn at its start.
        at = round_ + seen[round_] / (in_round[round_] + 1) if round_ else 1.0
        for effect in effects:
            assert effect.before and effect.after
            track = tracks.setdefault(effect.character.id, Track([(at, effect.before.sheet)]))
            track.points.append((at, effect.after.sheet))
            track.taken += effect.report.taken
            track.healed += effect.report.healed
            track.saves += effect.report.saves
    rounds = max(
        (
            change.after.order.round
            for e in entries
            for change in e.fights
            if change.channel == channel and change.after
        ),
        default=0,
    )
    return Recap(rounds, list(tracks.values()))


def _events(entries: list[Entry], channel: int) -> list[tuple[int, list[Effect]]]:
    """Each entry that concerns a player character then in the fight, with its round."""
    events = []
    round_ = 0
    fighting: set[int] = set()
    for entry in entries:
        for change in entry.fights:
            if change.channel == channel and change.after:
                round_, fighting = change.after.order.round, set(change.after.order.ids)
        effects = [
            effect
            for effect in entry.subjects
            if effect.before and effect.after and effect.after.id in fighting and not effect.after.hidden
        ]
        if effects:
            events.append((round_, effects))
    return events
