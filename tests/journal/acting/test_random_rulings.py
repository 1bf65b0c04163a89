"""With the same dice, it makes no difference when the GM rules, or in which order. SEEDS=50 plays more games."""

import os
import random
from contextlib import suppress

import pytest

from bot.journal.acting import rulings
from bot.journal.transaction import Transaction
from rules.classic.actions import Cast
from rules.core.actions import AddCondition
from rules.core.attacks import Attack
from rules.core.refusal import Refused
from rules.core.rolling.dice import Dice
from rules.fifth.actions import Save
from tests.journal.table import GM, PLAYER, opened

HEROES = ("Ivy", "Vex", "Tor")
ENEMIES = ("Brute", "Witch")
ON_ENEMIES = ("Hex", "Hunter's Mark", "Guiding Bolt", "Hold Person", "Bane", "Faerie Fire", "Vicious Mockery")
ON_ALLIES = ("Bless", "Shield of Faith", "Haste", "Stoneskin", "Heroism")
STEPS = 14


def script(chance):
    """Each step is who types, the action, its target and its actor. None ends the turn."""
    pick = chance.choice
    for _ in range(STEPS):
        hero, ally, enemy = pick(HEROES), pick(HEROES), pick(ENEMIES)
        yield pick(
            [
                *[(PLAYER, Cast(spell=pick(ON_ENEMIES), at_level=0), enemy, hero)] * 3,
                *[(PLAYER, Cast(spell=pick(ON_ALLIES), at_level=0), ally, hero)] * 2,
                *[(PLAYER, Attack(weapon="Mace"), enemy, hero)] * 3,
                (PLAYER, Cast(spell="Eldritch Blast"), enemy, hero),
                (PLAYER, AddCondition(name=pick(["Prone", "Blinded", "Half cover"])), enemy, None),
                *[(GM, Attack(weapon="Scimitar"), ally, enemy)] * 3,
                (GM, Save(ability="dex", dc=12), pick([ally, enemy]), None),
                None,
                None,
            ]
        )


@pytest.fixture
def step(monkeypatch):
    """A die's face follows from the step that made its entry, and from its purpose."""
    current = [0]
    new_entry = Transaction.new_entry

    def stamped_entry(transaction, event, **fields):
        return new_entry(transaction, event, **{"dice": {"gm/step": list(current)}, **fields})

    def roll(dice, purpose, count, sides):
        key = f"{dice.scope}{purpose} d{sides}"
        chance = random.Random(f"{dice.faces['gm/step']} {key}")
        faces = [chance.randint(1, sides) for _ in range(count)]
        dice.faces[key] = max(dice.faces.get(key, []), faces, key=len)
        return faces

    monkeypatch.setattr(Transaction, "new_entry", stamped_entry)
    monkeypatch.setattr(Dice, "roll", roll)
    return current


async def confirm(table, pick):
    while waiting := (await table.now()).log.inbox():
        if pick is all:
            await table.do(GM, lambda transaction: rulings.confirm_all(transaction, transaction.table.last_moment))
        else:
            await table.rule(pick(waiting).number)


async def outcome(path, seed, step, *, at_once=False, pick=lambda waiting: waiting[0]):
    async with opened(path, None) as table:
        for name in HEROES:
            await table.hero(name, "Cleric 5", weapons="Mace", max_hp=900, ac=13)
        for name in ENEMIES:
            await table.monster("Bandit", name, "900")
        await table.fight("Ivy", "Brute", "Vex", "Witch", "Tor")
        await table.next_turn()
        numbers = {}
        for place, action in enumerate(script(random.Random(seed))):
            step[0] = seed * STEPS + place
            with suppress(Refused):
                numbers[place] = (await (table.act(*action) if action else table.next_turn())).number
            if at_once:
                await confirm(table, pick)
        await confirm(table, pick)
        entries = {place: await table.entry(number) for place, number in numbers.items()}
        rolls = {
            place: [(one.report.roll, one.report.headline) for one in entry.subjects]
            for place, entry in entries.items()
            if entry.state == "applied"
        }
        sheets = [one.sheet for one in (await table.now()).characters()]
        return rolls | {sheet.name: (sheet.hp, sheet.temp_hp, sorted(map(str, sheet.conditions))) for sheet in sheets}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "4"))))
async def test_a_roll_comes_out_the_same_whenever_what_was_before_it_is_confirmed(tmp_path, step, seed):
    expected = await outcome(tmp_path / "at once", seed, step, at_once=True)
    orders = {
        "late": lambda waiting: waiting[0],
        "in reverse": lambda waiting: waiting[-1],
        "at random": random.Random(seed).choice,
        "all together": all,
    }
    for name, pick in orders.items():
        assert await outcome(tmp_path / name, seed, step, pick=pick) == expected, name
