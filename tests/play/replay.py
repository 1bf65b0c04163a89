"""A second game, made only from the events and dice that the first one stored."""

from bot.play import fixing, play
from bot.records.entry import Result
from bot.records.events import Fix, Undo
from bot.store import codec
from bot.world import World


class NoDice:
    def randint(self, low, high):
        raise AssertionError("a replay rolled a die")


def gist(world):
    characters = {one.id: (one.sheet, one.owner, one.unseen) for one in world.characters()}
    return characters, {channel: (fight.order, fight.turn) for channel, fight in world.fights.items()}


class Replay:
    def __init__(self, game):
        self.game, self.world, self.moment, self.played = game, World(), 0, {}

    async def catch_up(self):
        since = "SELECT people, data FROM entries WHERE state = 'applied' AND moment > ? ORDER BY moment"
        for row in self.game.query(since, self.moment):
            entry = codec.decode(*row)
            entry.result, self.moment = Result(), entry.moment
            self.world = play(self.world, entry, NoDice(), self._past(entry))
            self._swap(entry)
            self.played |= {entry.number: entry} if entry.event.logged else {}
        async with self.game.bot.journal.reading(self.game.guild.id) as table:
            assert gist(self.world) == gist(table)

    def _past(self, entry):
        standing = [one for one in self.played.values() if one.state == "applied"]
        if isinstance(entry.event, Fix):
            first = self.played[entry.event.number]
            story = [one for one in self.played.values() if one.state in ("applied", "void") and not one.event.rewrites]
            return [one for one in story if one.moment >= first.moment]
        if not isinstance(entry.event, Undo):
            return []
        undone = {number for (number,) in self.game.query("SELECT number FROM entries WHERE state = 'undone'")}
        family = [one for one in reversed(standing) if one.number in undone]
        for one in family:
            one.ruling.state = "undone"
            self._swap(one)
        return family

    def _swap(self, fix):
        versions, fix.result.versions = fix.result.versions, []
        for version in versions:
            rewritten = self.played[version.number]
            fix.result.versions.append(fixing.version(rewritten))
            for name, value in version:
                setattr(rewritten, name, value)
