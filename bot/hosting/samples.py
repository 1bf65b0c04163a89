"""One card of each kind, from a short scene that is played in a database of its own."""

import inspect
import random
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot import view
from bot.cards import entry as entry_card
from bot.cards import fix, inbox, log, picker, sheet
from bot.cards import help as help_cards
from bot.cards.card import Card
from bot.journal import lookup
from bot.journal.acting import actions, fixes, rulings
from bot.journal.admin import settings
from bot.journal.characters import roster
from bot.journal.combat import fights, turns
from bot.journal.library import templates
from bot.journal.opening import Journal
from bot.journal.transaction import Caller, Transaction
from bot.records.entry import Entry
from bot.records.events import Fix
from bot.store.database import Database
from bot.transfer import spreadsheet
from rules.core.actions import Action, Damage, Heal
from rules.games import FORMS, GAMES, read_amount

_SERVER = _CHANNEL = 1
_SCREEN = 2
_GM = Caller(1, "the doctor", _CHANNEL, manages_server=True)
_PLAYER = Caller(2, "the doctor", _CHANNEL, bot_may_react=False)
# A press on a sample must reach no real game, and this campaign cannot exist.
_NO_CAMPAIGN = 999_999_999

_Work = Callable[[Transaction], object]


class _Scene:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.cards: dict[str, Card] = {}

    async def do(self, caller: Caller, work: _Work) -> list[Entry]:
        """Return the entries that the work has made."""
        async with self._journal.transaction(_SERVER, caller) as transaction:
            if inspect.isawaitable(result := work(transaction)):
                await result
        return transaction.table.changes.added

    async def act(self, caller: Caller, action: Action, target: str) -> Entry:
        made = await self.do(caller, lambda now: actions.perform(now, action, lookup.several(now, target)))
        return made[0]

    async def keep(self, kind: str, entry: Entry) -> None:
        async with self._journal.reading(_SERVER) as table:
            self.cards[kind] = await entry_card.card(await table.log.entry(entry.number) or entry, table)

    async def look(self, kind: str, draw: Callable[[Transaction], Card | Awaitable[Card]]) -> None:
        async with self._journal.transaction(_SERVER, _GM) as transaction:
            card = draw(transaction)
            self.cards[kind] = await card if inspect.isawaitable(card) else card


async def cards(database: Database, now: Callable[[], float]) -> dict[str, Card]:
    scene = _Scene(Journal(database, random.Random(0), now))
    board = await _set_up(scene)
    blow = await _fight(scene)
    await scene.keep("board", board)
    await _look_around(scene, blow)
    *_, recap = await scene.do(_GM, fights.end)
    await scene.keep("recap, with its chart", recap)
    return {kind: replace(card, campaign=_NO_CAMPAIGN, pings=()) for kind, card in scene.cards.items()}


async def _set_up(scene: _Scene) -> Entry:
    async def make_monster(now: Transaction) -> None:
        kind = await templates.kind_named(now, "Ogre")
        templates.create(now, kind, templates.arrival(kind, "", 0, "", hidden=False))

    hero = {"name": "Sample", "class": "Cleric 3", "max_hp": 20, "weapons": "Mace", "spells": "Bless"}
    (created,) = await scene.do(_PLAYER, lambda now: roster.create(now, FORMS["hero"].checked(hero)))
    await scene.keep("new character", created)
    await scene.do(_GM, make_monster)
    (board,) = await scene.do(_GM, fights.start)
    await scene.do(_GM, lambda now: fights.join(now, lookup.several(now, "Sample"), 20))
    await scene.do(_GM, lambda now: fights.join(now, lookup.several(now, "Ogre"), 10))
    return board


async def _fight(scene: _Scene) -> Entry:
    await scene.keep("turn", (await scene.do(_GM, turns.next_turn))[0])
    await scene.keep("waiting roll", await scene.act(_PLAYER, Damage(amount=read_amount("1d6+2")), "Ogre"))
    await scene.do(_GM, turns.next_turn)
    blow = await scene.act(_GM, Damage(amount=read_amount("20")), "Sample")
    await scene.keep("action", blow)
    await scene.keep("death save", (await scene.do(_GM, turns.next_turn))[0])
    healing = await scene.act(_PLAYER, Heal(amount=read_amount("5")), "Sample")
    await scene.keep("held turn", (await scene.do(_GM, turns.next_turn))[0])
    await scene.do(_GM, lambda now: rulings.rule(now, healing.number, confirm=True))
    await scene.keep("screen", (await scene.do(_GM, lambda now: settings.configure(now, {"screen": _SCREEN})))[0])
    return blow


async def _look_around(scene: _Scene, blow: Entry) -> None:
    async def preview(now: Transaction) -> Card:
        return fix.card(await fixes.propose(now, Fix(number=blow.number)))

    def everyone(now: Transaction) -> Card:
        return picker.card("Whom?", now.view.figures(now.table), picked="damage", turning="pick-damage", page=0)

    await scene.look("sheet", lambda now: sheet.card(lookup.one(now, "Sample"), view.GM, None))
    await scene.look("log", lambda now: log.log([blow], None, view.GM, older=True, newer=False))
    await scene.look("inbox", lambda now: inbox.card(now.table.log.inbox(), 0, _CHANNEL))
    await scene.look("preview of a fix", preview)
    await scene.look("menu", everyone)
    await scene.look("help", lambda now: help_cards.start(now, {}, GAMES.values()))
    await scene.look(
        "file", lambda now: Card(content="An export", file=("sample.csv", spreadsheet.write(now.table.characters())))
    )
