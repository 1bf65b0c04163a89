"""One fight's story, read from the journal. It holds player characters only."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from bot.records import Effect, Entry
from bot.records.events import EndFight
from bot.store import history
from bot.store.table import Table
from rules.sheet import Sheet

MOST = 10_000  # Entries, and changes to sheets in all. A longer fight is told from its last ones.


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
        return self.points[-1][1]

    def closest_call(self) -> tuple[float, Sheet]:
        living = [point for point in self.points if not point[1].dead] or self.points
        lowest = min(sheet.hp / sheet.max_hp for _, sheet in living)
        ties = [(at, sheet) for at, sheet in living if sheet.hp / sheet.max_hp == lowest]
        return max(ties, key=lambda point: point[1].status().failures)

    def _becomes(self, state: str) -> list[float]:
        steps = pairwise(self.points)
        return [at for (_, old), (at, new) in steps if new.state == state != old.state and (old.hp or new.dead)]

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
        old, new, report = effect.before.sheet, effect.after.sheet, effect.report
        corrects = bool(entry.request and entry.request.action.corrects)
        if (old.hp, old.max_hp, old.name, old.status()) != (new.hp, new.max_hp, new.name, new.status()):
            self.points.append((at, new))
            self.corrections += [at] if corrects or entry.ruling.fixed_by else []
        if not corrects:
            self.taken += min(report.taken, max(old.hp + report.healed - new.hp, 0))
            self.healed += report.healed
            self.saves += report.saves


@dataclass
class Recap:
    rounds: int
    tracks: list[Track] = field(default_factory=list)


async def recap(table: Table, start: Entry) -> Recap:
    end = await history.end_of(table, start)
    after, before = start.moment - 1, (end.moment if end else table.last_moment) + 1
    rows = (await history.fight_rows(table, -start.channel, after, before, MOST))[::-1]
    turns = [(moment, round_) for moment, _, round_, _ in rows if round_]
    stays = await _stays(table, start, [number for _, number, round_, _ in rows if not round_], before)
    fought = {id_: stay for id_, stay in stays.items() if stay.until > (turns[0][0] if turns else before - 1)}
    story: dict[int, int] = {}
    for id_, stay in fought.items():
        own = await history.fight_rows(table, id_, stay.since, stay.until, MOST // len(fought))
        if len(own) == MOST // len(fought):
            stay.told_from = min(moment for moment, *_ in own)
        story |= {number: moment for moment, number, _, quiet in own if not quiet}
    late = end.event.waiting if end and isinstance(end.event, EndFight) else ()
    story |= dict.fromkeys(late, before)

    def round_at(moment: int) -> int:
        return turns[at - 1][1] if (at := bisect(turns, (moment + 1,))) else 0

    numbers = sorted(story, key=story.__getitem__)[-MOST:]
    in_round, seen = Counter(round_at(story[number]) for number in numbers), Counter[int]()
    tracks = {id_: Track([(max(round_at(stay.since), 1), stay.sheet)]) for id_, stay in fought.items()}
    async for entry in history.opened(table, numbers, keep=False):
        seen[round_ := round_at(story[entry.number])] += 1
        # Whatever came before round 1 is drawn at its start.
        at = round_ + seen[round_] / (in_round[round_] + 1) if round_ else 1.0
        for effect in entry.effects if entry.state in ("applied", "removed") else ():
            held = fought.get(effect.character.id)
            during = held and (max(held.since + 1, held.told_from) <= entry.moment < held.until or entry.number in late)
            if during and effect.before and effect.after:
                tracks[effect.character.id].follow(at, entry, effect)
    return Recap(turns[-1][1] if turns else 0, list(tracks.values()))


@dataclass
class _Stay:
    sheet: Sheet
    since: int
    until: int
    told_from: int = 0


async def _stays(table: Table, start: Entry, numbers: list[int], end: int) -> dict[int, _Stay]:
    """The moments between which each player character was in the fight."""
    stays: dict[int, _Stay] = {}
    async for entry in history.opened(table, numbers, keep=False):
        for change in entry.result.fights:
            if change.channel != start.channel or not change.after:
                continue
            present = set(change.after.order.ids)
            for character in (effect.character for effect in entry.effects if not effect.character.npc):
                if character.id in present:
                    stays.setdefault(character.id, _Stay(character.sheet, entry.moment, end)).until = end
                elif character.id in stays:
                    stays[character.id].until = entry.moment + 1
    return stays
