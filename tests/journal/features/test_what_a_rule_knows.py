"""Rules that ask about the d20, or about what earlier rolls have done."""

import pytest

from bot.journal import lookup
from bot.journal.features import adding
from rules.core.refusal import Refused
from tests.dice import Fixed
from tests.journal.table import GM


async def teach(game, does):
    await game.do(GM, lambda work: adding.add(work, [lookup.one(work, "Tor")], "Knack", does, None, None))


@pytest.mark.parametrize(("edge", "hp"), [("advantage", 54), (None, 59)])
async def test_a_miss_knows_its_advantage(party, edge, hp):
    await teach(party, "when I miss: +10 to the roll if I have advantage")
    party.dice.otherwise = Fixed(2)
    await party.gm.attack(target="Ogre", by="Tor", weapon="Longsword", advantage=edge)
    assert party.hp("Ogre") == hp


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_a_waiting_hit_has_hurt_the_target_for_the_next_one(party, order):
    await teach(party, "when I hit: +10 damage if the target is hurt")
    await party.monster("Zombie", "Foe", "500")  # One hit leaves its colour as it is.
    party.dice.otherwise = Fixed(8)
    hits = [await party.sam.attack(target="Foe", by="Tor", weapon="Unarmed Strike") for _ in range(2)]
    for place in order:
        await party.gm.confirm(hits[place])
    assert party.hp("Foe") == 500 - 4 - 14


async def test_a_waiting_hit_loses_what_undone_damage_gave_it(party):
    await teach(party, "when I hit: +10 damage if the target is hurt")
    party.dice.otherwise = Fixed(8)
    await party.gm.damage(target="Ogre", amount="1")
    hit = await party.sam.attack(target="Ogre", by="Tor", weapon="Unarmed Strike")
    await party.gm.undo(entry=hit.number - 1)
    await party.gm.confirm(hit)
    assert party.hp("Ogre") == 59 - 4


async def test_a_waiting_hit_misses_once_the_spell_that_made_it_is_undone(party):
    party.dice.otherwise = Fixed(4)
    await party.gm.cast(spell="Bless", by="Mira", target="Tor")
    hit = await party.sam.attack(target="Ogre", by="Tor", weapon="Longsword")
    assert "= 13" in hit
    await party.gm.undo(entry=hit.number - 1)
    await party.gm.confirm(hit)
    assert party.hp("Ogre") == 59


async def test_a_lasting_condition_can_be_asked_for_by_its_adjective(party):
    await teach(party, "+2 to AC if I am raging")
    await party.gm.condition_add(target="Tor", name="Rage")
    (tor,) = (await party.now()).characters([1])
    assert tor.sheet.armor_class == 18


async def test_a_fix_ends_what_lasts_for_this_turn_with_the_turn_of_a_third_character(trio):
    await teach(trio, "when I am hit: the attacker is Poisoned until this turn ends")
    await trio.monster("Zombie", "Foe", "500")
    trio.roll(18)
    blow = await trio.gm.attack(target="Foe", by="Ogre")
    await trio.gm.fight_next()
    await trio.gm.tap(await trio.gm.fix(entry=blow.number, target="Tor"), "Apply")
    assert trio.hp("Tor") < 50 and "until this turn ends" in blow
    assert trio.stored("Ogre", "conditions") == []


async def test_a_further_attack_is_refused_while_its_users_own_fact_is_false(party):
    await teach(party, "when I attack, I may: make 1 more attack if I am below 10 HP")
    assert (await party.gm.attack(target="Ogre", by="Tor", extras=["Knack"])).refuses("if I am below 10 HP")
    await party.gm.damage(target="Tor", amount="19")
    party.dice.otherwise = Fixed(8)
    await party.gm.attack(target="Ogre", by="Tor", weapon="Unarmed Strike", extras=["Knack"])
    assert party.hp("Ogre") == 59 - 4 - 4


@pytest.mark.parametrize(
    "rule",
    [
        "when I attack, I may: make 1 more attack if the target is Prone",
        "when I attack, I may: make 1 more attack if it is my turn",
        "when I attack within 5 ft, I may: make 1 more attack",
        "when I cast a spell, I may: it lasts twice as long if the target is Prone",
    ],
)
async def test_what_is_settled_first_cannot_depend_on_what_is_not_known_yet(party, rule):
    with pytest.raises(Refused, match="is not known that early"):
        await teach(party, rule)
