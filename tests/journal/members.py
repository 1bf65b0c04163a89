"""What a person can ask of the journal. Each method is named for the command that asks the same."""

import functools

from bot.cards import fix as fix_card
from bot.cards import inbox as inbox_card
from bot.cards.card import Card
from bot.cards.text import aside
from bot.journal import lookup
from bot.journal.acting import actions, fixes, rulings
from bot.journal.admin import settings
from bot.journal.characters import roster
from bot.journal.combat import away, fights, prompts, turns
from bot.journal.library import encounters, templates
from bot.journal.past import undo
from bot.records.entry import Entry
from bot.records.events import Fix
from rules.classic.actions import Cast
from rules.classic.heroes.forms import NewHero
from rules.core import doing, offering
from rules.core.actions import AddCondition, Conceal, Correct, Damage, Delete, Edit, Heal, RemoveCondition, Rest
from rules.core.attacks import Attack
from rules.core.refusal import Refused
from rules.fifth.actions import DeathSave, LevelUp, Stabilize
from rules.games import read_amount
from rules.triage.actions import Stock
from rules.triage.forms import Hostile, Operator
from rules.wounds.actions import AddWound, Treat
from rules.wounds.forms import Adventurer, Creature


def request(work):
    """Runs the method in a transaction of the member's, and gives the card that answers it."""

    @functools.wraps(work)
    async def ask(member, *arguments, **options):
        table, channel = member.table, member.table.channel
        try:
            result = await table.do(member.caller, lambda transaction: work(member, transaction, *arguments, **options))
        except Refused as refusal:
            return channel.aside(aside(str(refusal)))
        answer = None
        if isinstance(result, Entry):
            answer = await channel.reply(table.journal, result.number)
        elif isinstance(result, fixes.Preview):
            answer = channel.aside(fix_card.card(result))
        elif isinstance(result, Card):
            answer = channel.aside(result)
        await channel.catch_up(table.journal)
        return answer

    return ask


def perform(transaction, action, targets, by=None):
    return actions.perform(transaction, action, lookup.several(transaction, targets), by)


def creation(form):
    def create(_member, transaction, player=None, **options):
        return roster.create(transaction, form.checked(options), player)

    return request(create)


def rest(length, hours):
    def take(_member, transaction, target=None, hit_dice=0):
        action = Rest(length=length, hours=hours, hit_dice=hit_dice, called_by_gm=transaction.gm)
        return perform(transaction, action, target or ("party" if transaction.gm else "me"))

    return request(take)


class Member:
    def __init__(self, table, caller):
        self.table, self.caller, self.id = table, caller, caller.id

    create_operator = creation(Operator)
    create_hostile = creation(Hostile)
    create_adventurer = creation(Adventurer)
    create_creature = creation(Creature)
    create_hero = creation(NewHero)

    rest_short = rest("short", 1)
    rest_long = rest("long", 8)
    rest_sleepless = rest("sleepless", 8)

    @request
    async def create_monster(self, transaction, kind, name="", count=0, hp="", hidden=False):
        found = await templates.kind_named(transaction, kind)
        return templates.create(transaction, found, templates.arrival(found, name, count, hp, hidden=hidden))

    @request
    def character_delete(self, transaction, target):
        return perform(transaction, Delete(), target)

    @request
    def character_hide(self, transaction, target):
        return perform(transaction, Conceal(hidden=True), target)

    @request
    def character_edit(self, transaction, target, name=None, **numbers):
        numbers = {key: (value,) if isinstance(value, str) else value for key, value in numbers.items()}
        return perform(transaction, Edit.checked({"name": name, "numbers": numbers}), target)

    @request
    def character_levelup(self, transaction, roll):
        return perform(transaction, LevelUp(roll=roll), None)

    @request
    def character_stock(self, transaction, item, count, target=None):
        return perform(transaction, Stock(item=item, count=count), target)

    @request
    def weapon_add(self, transaction, target, **options):
        return perform(transaction, offering.arming(lookup.several(transaction, target)[0].sheet, options), target)

    @request
    def gm_settings(self, transaction, **changes):
        settings.configure(transaction, changes)

    @request
    def gm_inbox(self, transaction):
        return inbox_card.card(transaction.table.log.inbox(), 0, transaction.channel)

    @request
    def gm_set(self, transaction, target, **numbers):
        basics = {name: numbers.pop(name) for name in ("hp", "max_hp", "state") if name in numbers}
        return perform(transaction, Correct.checked({**basics, "tracks": numbers}), target)

    @request
    def damage(self, transaction, target, amount, type=None):
        rolled = read_amount(amount)
        return perform(transaction, Damage(amount=rolled.but(type=type) if type else rolled), target)

    @request
    def heal(self, transaction, target, amount=None, source=None, by=None, roll=None):
        action = Heal(source=source).with_amount(read_amount(amount)) if amount else Heal(source=source)
        return perform(transaction, action.but(roll=roll), target, lookup.actor(transaction, by))

    @request
    def attack(self, transaction, target, by=None, weapon="", **how):
        shares = [
            (attacker, Attack.checked({"weapon": doing.weapon_named(attacker.sheet, weapon), **how}))
            for attacker in lookup.several(transaction, by)
        ]
        return actions.perform_together(transaction, shares, lookup.several(transaction, target))

    @request
    def cast(self, transaction, spell, target, by=None, slot=None, type=""):
        action = Cast.checked({"spell": spell, "at_level": slot, "choice": type})
        return perform(transaction, action, target, lookup.one(transaction, by))

    @request
    def deathsave(self, transaction, target=None, roll=None):
        return actions.perform(transaction, DeathSave(roll=roll), [lookup.one(transaction, target)])

    @request
    def stabilize(self, transaction, target, by=None, roll=None):
        return perform(transaction, Stabilize(roll=roll), target, lookup.actor(transaction, by))

    @request
    def treat(self, transaction, target, by=None, dc=None, roll=None):
        return perform(transaction, Treat(dc=dc, roll=roll), target, lookup.actor(transaction, by))

    @request
    def wound_add(self, transaction, target, kind):
        return perform(transaction, AddWound(wound=kind), target)

    @request
    def condition_add(self, transaction, target, name, rounds=None):
        return perform(transaction, AddCondition(name=name, rounds=rounds), target)

    @request
    def condition_remove(self, transaction, target, name):
        return perform(transaction, RemoveCondition(name=name), target)

    @request
    def encounter_save(self, transaction, name, target):
        return encounters.save(transaction, name, target)

    @request
    def encounter_load(self, transaction, name):
        return encounters.load(transaction, name, count=1, hide="")

    @request
    def fight_start(self, transaction, encounter=None, hide="", surprised=""):
        return fights.start(transaction, encounter, hide, surprised)

    @request
    def fight_join(self, transaction, target=None, initiative=None, together=False):
        return fights.join(transaction, lookup.several(transaction, target), initiative, together=together)

    @request
    def fight_remove(self, transaction, target):
        return fights.remove(transaction, lookup.several(transaction, target))

    @request
    def fight_next(self, transaction):
        return turns.next_turn(transaction)

    @request
    def fight_end(self, transaction):
        return fights.end(transaction)

    @request
    def away(self, transaction, days, deputy=None):
        return away.leave(transaction, days, deputy)

    @request
    def undo(self, transaction, entry=None):
        return undo.undo(transaction, entry)

    @request
    def fix(self, transaction, entry, target=None, amount=None):
        targets = tuple(one.id for one in lookup.several(transaction, target)) if target else ()
        return fixes.propose(transaction, Fix(number=entry, targets=targets, amount=amount and read_amount(amount)))

    @request
    async def rule(self, transaction, card, *, confirm):
        """Like a reaction, it has no reply, so the card changes only if the journal revises it."""
        await rulings.rule(transaction, card.number, confirm=confirm)

    async def confirm(self, card):
        return await self.rule(card, confirm=True)

    async def reject(self, card):
        return await self.rule(card, confirm=False)

    @request
    def tap(self, transaction, card, label):
        name, *numbers = card.button_ids[label].split(":")
        return BUTTONS[name](transaction, *map(int, numbers))


BUTTONS = {
    "next": turns.next_turn,
    "go-on": turns.insist,
    "undo": undo.undo,
    "clear": fights.clear_defeated,
    "fix": fixes.apply,
    "confirm": lambda transaction, number, _on=0: rulings.rule(transaction, number, confirm=True),
    "reject": lambda transaction, number, _on=0: rulings.rule(transaction, number, confirm=False),
    "save": lambda transaction, card, id_: prompts.answer(transaction, card, id_, DeathSave()),
}
