"""A campaign's journal, with no Discord."""

import inspect
from contextlib import asynccontextmanager

from bot.journal import lookup
from bot.journal.acting import actions, rulings
from bot.journal.admin import settings
from bot.journal.characters import roster
from bot.journal.combat import fights, turns
from bot.journal.library import templates
from bot.journal.opening import Journal
from bot.journal.transaction import Caller
from bot.store.database import Database
from rules.classic.heroes.forms import NewHero

SERVER = 1
CHANNEL = 2
GM = Caller(3, "Kit", CHANNEL, manages_server=True)
PLAYER = Caller(4, "Sam", CHANNEL)


class Table:
    def __init__(self, journal):
        self.journal = journal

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

    async def fight(self, *order):
        await self.do(GM, fights.start)
        for place, name in enumerate(order):
            await self.do(GM, lambda s, name=name, place=place: fights.join(s, lookup.several(s, name), 20 - place))
        await self.next_turn()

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
async def opened(path, chance):
    database = Database(path)
    await database.open()
    try:
        yield Table(Journal(database, chance, lambda: 0))
    finally:
        await database.close()
