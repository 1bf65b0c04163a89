"""Spells, concentration and features through the real commands."""

import pytest

from rules.classic.spells import tables
from tests.dice import every_die
from tests.reading import conditions, says, shows
from tests.simulator.forms import fields, offered, submit
from tests.simulator.helpers import export_and_import, exported, slots


async def test_a_fireball_is_one_card_and_one_confirmation_and_a_rejected_one_costs_nothing(casters):
    with every_die(casters, 3):
        card = await casters.ana("cast", spell="Fireball", target="Bandit 1-2")
        assert "Mira casts Fireball at Bandit 1 and Bandit 2" in card and "failed" not in card
        await casters.gm.react(card, "❌")
        assert slots(casters, "Mira")["3"] == 2
        await casters.gm.react(await casters.ana("cast", spell="Fireball", target="Bandit 1-2"))
    assert (casters.hp("Bandit 1"), casters.hp("Bandit 2"), slots(casters, "Mira")["3"]) == (26, 26, 1)


async def test_waiting_casts_cannot_spend_more_slots_than_there_are(casters):
    with every_die(casters, 3):
        for _ in range(2):
            await casters.ana("cast", spell="Fireball", target="Bandit 1")
        assert (await casters.ana("cast", spell="Fireball", target="Bandit 1")).refuses("no slot of level 3")
    assert (await casters.ana("cast", spell="Fireball", by="Ivy")).refuses("not your character")
    assert (await casters.ana("cast", spell="Fire Bolt")).refuses("Name whom")


async def test_darts_are_dealt_round_for_one_slot(casters):
    casters.roll(1, 2, 3, 4)
    card = await casters.gm("cast", spell="Magic Missile", by="Mira", target="Bandit 1-2", slot=2)
    assert (casters.hp("Bandit 1"), casters.hp("Bandit 2"), slots(casters, "Mira")["2"]) == (44, 42, 2), card


async def test_a_broken_concentration_ends_on_every_sheet_and_one_undo_brings_it_back(casters):
    await casters.gm.react(await casters.sam("cast", spell="Bless", target="Mira, Tor, Ivy"))
    before = casters.sheets()
    casters.roll(2, 1)
    card = await casters.gm("damage", target="Ivy", amount="5")
    assert says(card, "against DC 10", "Bless ends on Mira, Tor and Ivy")
    assert not any(conditions(casters, name) for name in ("Mira", "Tor", "Ivy"))
    await casters.gm("undo")
    assert casters.sheets() == before


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("condition remove", {"target": "Ivy", "name": "Concentration"}),
        ("condition add", {"target": "Ivy", "name": "Stunned"}),
        ("cast", {"by": "Ivy", "spell": "Shield of Faith"}),
        ("gm set", {"target": "Ivy", "hp": 0}),
        ("character delete", {"target": "Ivy"}),
        ("fight end", {}),
        ("fight remove", {"target": "Ivy"}),
    ],
)
async def test_whatever_ends_a_concentration_ends_what_it_holds(casters, command, options):
    await casters.fight("Ivy", "Tor")
    await casters.gm("cast", spell="Bless", by="Ivy", target="Tor, Mira")
    card = await casters.gm(command, **options)
    assert not conditions(casters, "Tor") and not conditions(casters, "Mira"), card


async def test_a_fix_that_takes_out_the_blow_keeps_the_spell_and_its_later_dice(casters):
    await casters.gm("cast", spell="Bless", by="Ivy", target="Tor")
    casters.roll(2)
    blow = await casters.gm("damage", target="Ivy", amount="5")
    casters.roll(5)
    await casters.gm("attack", by="Tor", target="Bandit 1")
    casters.roll(4, 6)
    await casters.gm.tap(await casters.gm("fix", entry=blow.number), "Apply")
    assert ("Bless" in conditions(casters, "Tor"), casters.hp("Bandit 1")) == (True, 41)


async def test_a_waiting_hit_on_an_enemy_does_not_tell_that_its_concentration_broke(casters):
    casters.roll(2)
    await casters.gm("cast", spell="Hold Person", by="Bandit 1", target="Tor")
    casters.roll(1)
    card = await casters.ana("damage", target="Bandit 1", amount="9")
    assert "Hold Person" not in card.text.split("Now:")[0] and "Paralyzed" in conditions(casters, "Tor")
    await casters.gm.react(card)
    assert "Hold Person ends on Tor" in card and not conditions(casters, "Tor")


async def test_spells_in_force_go_through_an_export(casters):
    await casters.gm("cast", spell="Shield of Faith", by="Ivy", target="Tor")
    await export_and_import(casters, "json")
    sheets = await exported(casters)
    assert (sheets["Ivy"]["concentration"], sheets["Tor"]["ac"]) == ("Shield of Faith", 12)
    await casters.gm("condition remove", target="Ivy", name="Concentration")
    assert (await exported(casters))["Tor"]["ac"] == 10


async def test_the_cast_form_needs_no_target_and_a_lasting_spell_gets_a_button(casters):
    await casters.fight("Ivy", "Bandit 1", "Mira")
    await casters.gm("gm settings", confirm="off")
    turn = await casters.gm("fight next")
    assert (await casters.ana.tap(turn, "Cast")).refuses("not your character")
    with every_die(casters, 2):
        card = await submit(casters.sam, await casters.sam.tap(turn, "Cast"), spell="Spirit Guardians")
        assert (casters.hp("Bandit 1"), card.taps) == (44, 3)
        await casters.gm("fight next")
        await submit(casters.sam, await casters.sam.tap(card, "Spirit Guardians"))
    assert (casters.hp("Bandit 1"), slots(casters, "Ivy")["3"]) == (38, 1)


async def test_a_spell_of_ones_own_is_on_the_form_from_then_on(casters):
    assert (await casters.ana("cast", spell="Frost Lance", target="Bandit 1")).refuses("give its level")
    with every_die(casters, 2):
        described = {"level": 1, "damage": "3d6 cold", "save": "con for half"}
        await casters.gm.react(await casters.ana("cast", spell="Frost Lance", target="Bandit 1", **described))
    await casters.fight("Mira", "Bandit 1")
    form = await casters.ana.tap(await casters.gm("fight next"), "Cast")
    assert casters.hp("Bandit 1") == 44 and "Frost Lance · level 1" in offered(form, "spell")
    assert next(iter(await casters.ana.suggest("cast", "spell", "fro"))) == "Frost Lance"


async def test_a_long_list_of_spells_is_picked_from_first(casters):
    known = [spell.name for spell in tables.of("2024").values() if spell.level < 3][:100]
    await casters.gm("character edit", target="Mira", field="spells", value=", ".join(known))
    await casters.fight("Mira", "Bandit 1")
    menus = await casters.ana.tap(await casters.gm("fight next"), "Cast")
    assert sum(len(menu["options"]) for menu in menus.controls) == 100
    assert offered(await casters.ana.pick(menus, "Acid Arrow"), "spell") == ["Acid Arrow · level 2"]


async def test_a_monsters_spells_are_in_the_gms_view_alone_and_a_legendary_action_casts(casters):
    await casters.gm("create monster", kind="Adult Red Dragon", name="Wyrm")
    await casters.fight("Wyrm", "Tor")
    turn = await casters.gm("fight next")
    assert "Cast" not in turn.buttons and "Cast" in (await casters.gm.tap(turn, "GM view")).buttons
    assert await casters.sam.suggest("cast", "spell", "", by="Wyrm") == {}
    with every_die(casters, 2):
        card = await casters.gm("attack", by="Wyrm", weapon="Fiery Rays", target="Tor")
    assert "Wyrm casts Scorching Ray" in card and casters.hp("Tor") == 40 - 12 and not shows(card, 19)
    assert casters.stored("Wyrm", "counters")[0]["left"] == 2


async def test_features_are_ticks_and_buttons(casters):
    await casters.gm("gm settings", confirm="off")
    await casters.fight("Tor", "Bandit 1")
    raged = await casters.sam.tap(await casters.gm("fight next"), "Rage")
    with every_die(casters, 10):
        card = await submit(casters.sam, await casters.sam.tap(raged, "Attack"))
    assert (casters.hp("Bandit 1"), card.taps) == (50 - 2 * 15, 2) and "Rage" not in card.buttons
    ticked = [
        one["label"] for one in fields(await casters.sam.tap(card, "Attack"))["extras"]["options"] if one["default"]
    ]
    assert ticked == ["Extra Attack: make 2 attacks"]


async def test_a_counter_can_be_used_on_someone(casters):
    await casters.ana("create hero", name="Lute", cha=16, **{"class": "Bard 5 / Paladin 1"})
    await casters.ana("counter use", name="Bardic Inspiration", on="Tor")
    await casters.gm("damage", target="Tor", amount="9")
    await casters.gm.react(await casters.ana("counter use", name="lay on hands", count=4, on="Tor"))
    assert (casters.hp("Tor"), list(conditions(casters, "Tor"))) == (35, ["Bardic Inspiration"])
    assert (await casters.sam("counter use", name="Rage", target="Tor", on="Ivy")).refuses("Leave out on")


@pytest.mark.parametrize("spell", ["Bane", "Hold Person", "Blight", "Power Word Kill", "Command"])
async def test_a_waiting_cast_looks_the_same_whatever_its_target_is_or_rolls(casters, spell):
    texts = set()
    for kind, face in (("Bandit", 2), ("Bandit", 20), ("Treant", 2), ("Fire Elemental", 2)):
        await casters.gm("create monster", kind=kind, name="Boss")
        casters.roll(*[1] * 8 * (spell == "Blight"))
        with every_die(casters, face):
            card = await casters.ana("cast", spell=spell, target="Boss", slot=0)
        texts.add(card.text.split("#")[0])
        await casters.gm.react(card, "❌")
        await casters.gm("character delete", target="Boss")
    assert len(texts) == 1, texts


async def test_a_save_at_the_end_of_a_turn_says_whose_it_is(casters):
    await casters.fight("Tor", "Ivy")
    await casters.gm("fight next")
    with every_die(casters, 2):
        await casters.gm("cast", spell="Hold Person", by="Mira", target="Tor")
        assert "Tor: WIS save" in await casters.gm("fight next")


async def test_a_mark_moves_and_a_repeat_needs_its_cast(casters):
    await casters.gm("cast", spell="Hex", by="Mira", target="Bandit 1")
    moved = await casters.gm("cast", spell="Hex", by="Mira", target="Bandit 2")
    assert "Bandit 2 is under Hex" in moved and "only from a target who has dropped to 0 HP" in moved
    assert (conditions(casters, "Bandit 1"), slots(casters, "Mira")["1"]) == ({}, 3)
    assert "no longer concentrating" in await casters.ana("condition remove", target="Mira", name="Concentration")
    with every_die(casters, 2):
        await casters.sam("cast", spell="Spirit Guardians", target="Bandit 1")
        assert (await casters.sam("cast", spell="Spirit Guardians", target="Bandit 2")).refuses("confirmed first")


async def test_players_see_the_burst_of_an_ice_knife(casters):
    with every_die(casters, 3):
        card = await casters.gm("cast", spell="Ice Knife", by="Mira", target="Bandit 1")
    assert "hit for 6 cold" in card and casters.hp("Bandit 1") == 44


async def test_the_cast_form_asks_what_a_listed_spell_does_and_remembers_it(game):
    await game.sam("create hero", name="Ivy", spells="Bless, Rime Coat", **{"class": "Cleric 3"})
    await game.fight("Ivy")
    turn = await game.gm("fight next")
    asked = await submit(game.sam, await game.sam.tap(turn, "Cast"), spell="Rime Coat")
    assert "nothing was spent" in asked
    form = await game.sam.tap(asked, "Say what it does")
    await game.gm.react(await game.sam.fill(form, spell=["Rime Coat"], level=["2"], does="give 5 temporary HP"))
    assert (game.stored("Ivy", "temp_hp"), slots(game, "Ivy")) == (5, {"1": 4, "2": 1})
    assert "Waiting" in await submit(game.sam, await game.sam.tap(game.last, "Cast"), spell="Rime Coat")


@pytest.mark.parametrize(
    ("does", "hp", "held"),
    [
        ("DEX save for half, 3d6 fire damage", 41, []),
        ("WIS save or Frightened for 1 minute", 50, ["Frightened"]),
        ("action: 1d6 cold damage; disadvantage on attacks", 50, []),
        ("action: DEX save for half, 1d6 cold damage; disadvantage on attacks", 47, ["Rime Coat"]),
    ],
)
async def test_a_spell_is_described_in_the_notation(casters, does, hp, held):
    with every_die(casters, 3):
        await casters.gm("cast", by="Mira", spell="Rime Coat", target="Bandit 1", level=1, does=does)
    assert (casters.hp("Bandit 1"), list(conditions(casters, "Bandit 1"))) == (hp, held)


async def test_divine_intervention_is_a_tick_even_with_no_slot_left(game):
    await game.sam("create hero", name="Ivy", spells="Cure Wounds", max_hp=50, hp=1, **{"class": "Cleric 10"})
    await game.gm("gm set", target="Ivy", slots="0 0 0 0 0")
    await game.fight("Ivy")
    form = await game.sam.tap(await game.gm("fight next"), "Cast")
    with every_die(game, 4):
        await game.gm.react(await submit(game.sam, form, spell="Cure Wounds", extras="Divine Intervention"))
    assert game.hp("Ivy") == 9
    assert (await game.sam.tap(game.last, "Cast")).refuses("no spell that they can cast now")


@pytest.mark.parametrize(
    "does", ["2d6 cold damage, regain 5 HP", "I am Invisible", "2d6 fire damage if the target is undead"]
)
async def test_a_spells_rules_are_refused_if_any_part_would_be_lost(casters, does):
    reply = await casters.gm("cast", by="Mira", spell="Rime Coat", target="Bandit 1", level=1, does=does)
    assert reply.refuses("what befalls its targets")


async def test_a_new_description_of_a_spell_replaces_the_old(casters):
    with every_die(casters, 12):
        await casters.gm("cast", by="Mira", spell="Rime Coat", target="Bandit 1", level=1, does="1d12 cold damage")
        await casters.gm("cast", by="Mira", spell="Rime Coat", target="Bandit 1", damage="1d12+1 cold")
    assert casters.hp("Bandit 1") == 50 - 12 - 13
