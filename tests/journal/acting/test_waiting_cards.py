"""A waiting card is the same whatever its target is. EVERY_MONSTER=1 tries each roll on the whole bestiary."""

import os
import re
from functools import cache

import pytest

from bot.cards.entry import card as card_of
from bot.journal import lookup
from bot.journal.acting import actions
from rules.classic.actions import Cast
from rules.classic.defences import TYPES
from rules.classic.features import TABLES
from rules.classic.spells import tables
from rules.core.actions import AddCondition
from rules.core.attacks import Attack
from rules.core.house import House
from rules.core.refusal import Refused
from rules.games import bestiary
from tests.dice import Fixed
from tests.journal.table import PLAYER, SERVER, opened
from tests.rules.heroes import EDITIONS, monster
from tests.rules.play import hit

DEFENCES = ("resist", "immune", "vulnerable")


def whole_bestiary(edition):
    return [monster(kind, edition) for kind in bestiary().summaries(House(edition=edition))]


def facts(sheet):
    """What about a monster could change what a roll does to it."""
    defences = {(field, one) for field in DEFENCES for one in getattr(sheet, field)}
    played = {one for one in sheet.traits if re.search("Resistance|Evasion|Fortitude", one)}
    toughness = (sheet.hp <= 20, sheet.hp <= 100, bool(sheet.feature("Regeneration")))
    return {sheet.size, sheet.creature_type, toughness, *defences, *played}


def with_every_fact(monsters, types):
    """A few monsters that have, between them, each fact that any has. Of damage types, only these count."""
    beside_the_point = {(field, one) for field in DEFENCES for one in TYPES.names if one not in types}
    known = [(facts(one) - beside_the_point, one) for one in monsters]
    missing, few = set().union(*(has for has, _ in known)), []
    while missing:
        has, sheet = max(known, key=lambda pair: len(pair[0] & missing))
        few.append(sheet)
        missing -= has
    return few


def damage_types_of(action, edition):
    spell = tables.find(action.spell, edition) if isinstance(action, Cast) else None
    if not spell or spell.with_weapon:
        return TYPES.names
    return tuple(name for name in TYPES.names if name in spell.model_dump_json())


def rolls(edition):
    yield from (Cast(spell=spell.name, at_level=0) for spell in tables.of(edition).values() if spell.has_effect)
    known = [row.name for row in TABLES[edition].conditions.values()]
    yield from (AddCondition(name=name) for name in (*known, "Exhaustion 6"))
    yield from (Attack(weapon="Mace", extras=extras) for extras in ((), ("Divine Smite",), ("Extra Attack",)))
    yield from (hit(amount) for amount in ("9 fire", "2d6 poison", "500 slashing"))


def disguised(sheet):
    """A hit or a miss is no secret, so each has the same AC."""
    return sheet.but(name="Foe", ac=5)


async def read_by_players(table, action, sheet):
    """The card, or the refusal, if this were Foe's sheet. Nothing is saved."""
    async with table.journal.read_only(SERVER, PLAYER) as transaction:
        foe, hero = lookup.one(transaction, "Foe"), lookup.one(transaction, "Ivy")
        foe = foe.but(sheet=sheet)
        transaction.table.put(foe.id, foe)
        try:
            entry = actions.perform(transaction, action, [foe], hero if isinstance(action, Cast | Attack) else None)
        except Refused as refusal:
            return str(refusal)
        card = await card_of(entry, transaction.table)
        return entry.state, card.content, card.embeds, card.rows


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.slow
async def test_no_spell_condition_or_blow_tells_what_its_target_is(tmp_path, edition):
    dice = Fixed(14)  # Every attack hits, and against DC 18 some monsters save while others fail.
    ogre, *everyone = map(disguised, [monster("Ogre", edition), *whole_bestiary(edition)])

    @cache
    def monsters_for(types):
        return everyone if os.environ.get("EVERY_MONSTER") else with_every_fact(everyone, types)

    async with opened(tmp_path / "corpsman.db", dice) as table:
        await table.change_settings(edition=edition)
        await table.hero("Ivy", "Paladin 5 / Wizard 15", int=18, str=18, weapons="Mace", spells="Divine Smite", hp=9)
        await table.monster("Commoner", "Foe")
        await table.fight("Ivy", "Foe")
        await table.next_turn()
        telling, waited = {}, 0
        for action in rolls(edition):
            usual = await read_by_players(table, action, ogre)
            waited += usual[0] == "waiting"
            for sheet in monsters_for(damage_types_of(action, edition)):
                if (read := await read_by_players(table, action, sheet)) != usual:
                    telling.setdefault(repr(action)[:90], (sheet.kind, read, usual))
    assert telling == {} and waited > 150


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_action_of_a_renamed_monster_has_a_word_of_its_kind(edition):
    for sheet in whole_bestiary(edition):
        words = set(re.findall("[a-z]{3,}", sheet.kind.lower())) - {"the", "and"}
        for activity in sheet.but(name="Zq").activities().values():
            assert words.isdisjoint(re.findall("[a-z]+", activity.name.lower())), (sheet.kind, activity.name)
