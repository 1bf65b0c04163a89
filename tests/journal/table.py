"""A campaign's journal, with no Discord: its database, its dice, its clock and the people who play."""

import inspect
from contextlib import asynccontextmanager

from bot.journal import lookup
from bot.journal.acting import actions, rulings
from bot.journal.admin import settings
from bot.journal.characters import roster
from bot.journal.combat import deadlines, turns
from bot.journal.library import templates
from bot.journal.opening import Journal
from bot.journal.transaction import Caller
from bot.store import servers
from bot.store.database import Database
from rules.classic.heroes.forms import NewHero
from tests import databases
from tests.journal.channel import Channel
from tests.journal.members import Member
from tests.loop import hurry

SERVER = 1
CHANNEL = 2
GM = Caller(3, "Kit", CHANNEL, manages_server=True)
PLAYER = Caller(4, "Sam", CHANNEL)
START = 1_800_000_000


class Table(databases.Stored):
    """`do` and its shorthands give entries, and raise refusals. A `Member` is given cards, as a person would be."""

    def __init__(self, database, dice):
        self.database, self.dice, self.time = database, dice, START
        self.journal = None
        self.channel = Channel(SERVER, CHANNEL)
        self._last_id = PLAYER.id
        self.gm, self.sam, self.ana = Member(self, GM), Member(self, PLAYER), self.member("Ana")

    def member(self, name):
        self._last_id += 1
        return Member(self, Caller(self._last_id, name, CHANNEL))

    async def open(self):
        self.journal = Journal(Database(self.database), self.dice, lambda: self.time)
        with databases.unthreaded():
            await self.journal.database.open()

    async def close(self):
        self.stop_reading()
        await self.journal.database.close()

    async def restart(self, away=0):
        await self.close()
        self.time += away
        await self.open()
        await self._do_what_is_due(after_outage=True)

    async def hours(self, hours):
        end = self.time + hours * 3600 + 1
        while (due := await servers.next_due(self.journal.database, self.time)) and due <= end:
            self.time = due
            await self._do_what_is_due(after_outage=False)
        self.time = end

    async def _do_what_is_due(self, *, after_outage):
        if await servers.due(self.journal.database, self.time):
            await self.do(None, lambda transaction: deadlines.tick(transaction, after_outage=after_outage))
            await self.channel.catch_up(self.journal)

    def roll(self, *faces):
        self.dice.faces += faces

    def posts(self):
        return self.channel.posts()

    @property
    def last(self):
        return self.posts()[-1]

    async def fight(self, *order):
        """Gives the board, with these in this order and round 1 not yet begun."""
        board = await self.gm.fight_start()
        for place, name in enumerate(order):
            await self.gm.fight_join(target=name, initiative=12 - place)
        return board

    async def do(self, caller, work):
        async with self.journal.transaction(SERVER, caller) as transaction:
            result = work(transaction)
            return await result if inspect.isawaitable(result) else result

    async def change_settings(self, **changes):
        await self.do(GM, lambda transaction: settings.configure(transaction, changes))

    async def hero(self, name, class_, **options):
        form = NewHero.checked({"name": name, "class": class_, **options})
        await self.do(PLAYER, lambda transaction: roster.create(transaction, form))

    async def monster(self, kind, name="", hp="", *, hidden=False):
        async def create(transaction):
            found = await templates.kind_named(transaction, kind)
            templates.create(transaction, found, templates.arrival(found, name, 0, hp, hidden=hidden))

        await self.do(GM, create)

    async def next_turn(self, caller=GM):
        return await self.do(caller, turns.next_turn)

    async def act(self, caller, action, targets, by=None):
        def perform(transaction):
            return actions.perform(
                transaction, action, lookup.several(transaction, targets), by and lookup.one(transaction, by)
            )

        return await self.do(caller, perform)

    async def rule(self, number, *, confirm=True):
        return await self.do(GM, lambda transaction: rulings.rule(transaction, number, confirm=confirm))

    async def now(self):
        async with self.journal.reading(SERVER) as table:
            return table

    async def entry(self, number):
        return await (await self.now()).log.entry(number)


@asynccontextmanager
async def opened(path, dice):
    hurry()
    databases.create(path)
    table = Table(path, dice)
    await table.open()
    try:
        yield table
    finally:
        await table.close()
