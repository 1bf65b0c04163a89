"""A second game, made only from the events and dice that the first one stored."""

from bot.play import play, versions
from bot.records.entry import Result
from bot.records.events import Fix, Undo
from bot.store import codec
from bot.world import World


class NoDice:
    def randint(self, low, high):
        raise AssertionError("a replay rolled a die")


def gist(world):
    characters = {one.id: (one.sheet, one.owner, one.hidden) for one in world.characters()}
    return characters, {channel: (fight.order, fight.turn) for channel, fight in world.fights.items()}


def differences(first, second):
    pairs = zip(first, second, strict=True)
    return [
        (one.get(key), other.get(key))
        for one, other in pairs
        for key in {*one, *other}
        if one.get(key) != other.get(key)
    ]


class Replay:
    def __init__(self, game):
        self.game, self.world, self.moment, self.played = game, World(), 0, {}

    async def catch_up(self):
        for entry in self._new_entries():
            entry.result, self.moment = Result(), entry.moment
            self.world = play(self.world, entry, NoDice(), self._past(entry))
            self._swap(entry)
            self.played |= {entry.number: entry} if entry.event.logged else {}
        async with self.game.bot.journal.reading(self.game.guild.id) as table:
            table.shown_under = None
            assert differences(gist(self.world), gist(table)) == []

    def _new_entries(self):
        """A late roll may have been rewritten at once by the fix that followed it, so that is taken back first."""
        rows = self.game.query("SELECT people, data FROM entries WHERE moment > ? ORDER BY moment", self.moment)
        entries = {entry.number: entry for entry in (codec.decode(*row) for row in rows)}
        for entry in reversed(entries.values()):
            for version in entry.result.versions if entry.state == "applied" else ():
                if version.number in entries:
                    versions.rewrite(entries[version.number], version)
        return [entry for entry in entries.values() if entry.state == "applied"]

    def _past(self, entry):
        standing = [one for one in self.played.values() if one.state == "applied"]
        if isinstance(entry.event, Fix):
            first = self.played[entry.event.number]
            start = (first.made, first.made) if entry.reorders else first.place
            story = [one for one in self.played.values() if one.state in ("applied", "void") and not one.event.rewrites]
            return sorted((one for one in story if one.place >= start), key=lambda one: one.place)
        if not isinstance(entry.event, Undo):
            return []
        undone = {number for (number,) in self.game.query("SELECT number FROM entries WHERE state = 'undone'")}
        family = [one for one in reversed(standing) if one.number in undone]
        for one in family:
            one.ruling.state = "undone"
            self._swap(one)
        return family

    def _swap(self, fix):
        swapped, fix.result.versions = fix.result.versions, []
        for version in swapped:
            rewritten = self.played[version.number]
            fix.result.versions.append(versions.of(rewritten))
            versions.rewrite(rewritten, version)
