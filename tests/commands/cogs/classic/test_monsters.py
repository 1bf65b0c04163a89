"""Monsters through the real commands."""

import json
import random
import subprocess
import sys

import pytest

from tests.dice import every_die
from tests.reading import refused, says, shows
from tests.rules.stat_blocks import AS_MARKDOWN, OLD_LAYOUT, block
from tests.simulator.forms import chosen, fields, submit
from tests.simulator.game import Seen
from tests.simulator.helpers import export_and_import, exported, paste, told_privately


async def test_three_goblins_and_an_ogre_are_two_commands(game):
    card = await game.gm("create monster", kind="goblins", count=3)
    await game.gm("create monster", kind="Ogre")
    await game.gm("create monster", kind="Ogre", hp="40")
    assert card.private and says(card, "Only the 2014 rules have the Goblin")
    sheets = await exported(game)
    assert {name: sheet["hp"] for name, sheet in sheets.items()} == {
        **{f"Goblin {number}": 7 for number in (1, 2, 3)},
        "Ogre": 68,
        "Ogre 2": 40,
    }
    assert sheets["Goblin 1"]["weapons"][0] == {"name": "Scimitar", "damage": "1d6+2 slashing", "to_hit": 4}
    assert (sheets["Ogre"]["rules"], sheets["Ogre"]["str"]) == ("classic", 19)
    game.roll(1, 2, 6, 6)
    await game.gm("create monster", kind="Goblin", name="Imp", count=2, hp="roll")
    assert (game.hp("Imp 1"), game.hp("Imp 2")) == (3, 12)


async def test_a_bad_kind_or_hp_is_refused_and_players_get_no_suggestions(game):
    assert (await game.gm("create monster", kind="Gobblin")).refuses("Did you mean Goblin?")
    assert (await game.gm("create monster", kind="red dragon")).refuses("could be")
    assert (await game.gm("create monster", kind="Ogre", hp="lots")).refuses("hp must be")
    assert (await game.sam("create monster", kind="Ogre")).refuses("Only a GM")
    assert refused(await game.sam("gm paste")) and not game.sheets()
    assert (await game.gm.suggest("create monster", "kind", "ogr"))["Ogre"] == "Ogre · CR 2"
    assert await game.sam.suggest("create monster", "kind", "ogr") == {}


async def test_a_multiattack_is_one_card_dealt_round_with_one_undo(party):
    await party.gm("create monster", kind="Troll")
    party.roll(15, 1, 1, 15, 2, 2, 1)
    card = await party.gm("attack", by="Troll", target="Tor, Mira")
    assert (party.hp("Tor"), party.hp("Mira")) == (28 - 6, 32 - 8) and "hit by 1 of 2" in card
    await party.gm("undo")
    assert (party.hp("Tor"), party.hp("Mira")) == (28, 32)


async def test_an_attack_that_finds_its_target_dead_goes_to_the_next(party):
    await party.gm("create monster", kind="Troll")
    await party.gm("create monster", kind="Rat")
    with every_die(party, 12):
        await party.gm("attack", by="Troll", target="Rat, Ogre")
    assert (party.stored("Rat", "state"), party.hp("Ogre")) == ("dead", 59 - 32)


async def test_a_later_attack_counts_the_condition_that_an_earlier_one_gave(party):
    await paste(party, OLD_LAYOUT)
    await party.gm("create monster", kind="Marsh Warden")
    party.roll(2, 15, 1, 1, 2, 3)
    assert "at advantage" in await party.gm("attack", by="Marsh Warden", target="Tor")


async def test_a_group_of_monsters_each_make_their_multiattack_but_cannot_breathe_as_one(party):
    await party.gm("create monster", kind="Red Dragon Wyrmling", name="Drake", count=2)
    with every_die(party, 1) as rolled:
        await party.gm("attack", by="Drake 1-2", target="Tor")
    assert rolled == [20] * 4
    assert (await party.gm("attack", by="Drake 1-2", target="party", weapon="Fire")).refuses("one attacker at a time")


async def test_players_learn_nothing_of_a_disguised_monster(party):
    await party.gm("gm settings", confirm="off")
    await party.gm("create monster", kind="Young Red Dragon", name="Shape", hp="777")
    await party.fight("Shape", "Tor")
    with every_die(party, 1):
        await party.gm("fight next")
        await party.gm("attack", weapon="Fire Breath", target="Tor")
        assert (await party.gm("attack", weapon="Fire Breath", target="Tor")).refuses("/counter set")
        await party.gm("fight next")
        await party.sam("damage", target="Shape", amount="9 fire")
    party.roll(6)
    turn = await party.sam.tap(party.last, "End turn")
    seen = [*party.posts(), *[await party.sam(name) for name in ("log", "catchup", "squad")]]
    seen.append(await party.sam("sheet", target="Shape"))
    for card in seen:
        assert not shows(card, 777) and not any(says(card, word) for word in ("dragon", "recharge", "immune", "ready"))
    assert "Again" not in turn.buttons and await party.sam.suggest("attack", "weapon", by="Shape") == {}
    assert says(await party.gm.tap(turn, "GM view"), "Fire Breath ready")
    assert says(await party.gm("log"), "Recharge: d6 (6)")


async def test_what_is_not_played_is_named_to_the_gm_alone(party):
    await party.gm("create monster", kind="Barbed Devil")
    with every_die(party, 15):
        card = await party.gm("attack", by="Barbed Devil", weapon="Hurl Flame", target="Tor")
    assert "up to the GM" in card and "object" not in card and told_privately(card, "object")
    assert says(await party.gm("sheet", target="Barbed Devil"), "Up to the GM", "Hurl Flame")


async def test_a_monster_that_is_given_to_a_player_is_theirs_to_run(party):
    await party.gm("create monster", kind="Wolf", name="Fang", player=party.sam.actor)
    sheet = await party.sam("sheet", target="Fang")
    assert says(sheet, "11/11", "Bite") and "Wolf" not in sheet
    party.roll(15, 3)
    bite = await party.sam("attack", by="Fang", target="Ogre")
    await party.gm.react(bite)
    assert party.hp("Ogre") == 54 and refused(await party.ana("attack", by="Fang", target="Ogre"))


async def test_a_paste_is_shown_made_listed_replaced_and_deleted_and_each_can_be_undone(game):
    card = await paste(game, AS_MARKDOWN)
    assert card.private and says(card, "Marsh Warden", "AC 15", "2d6+4 piercing + 1d6 poison", "Reed Walker")
    await game.gm.tap(card, "Make one")
    assert told_privately(await game.gm("sheet", target="Marsh"), "Mud never slows")
    assert says(await paste(game, block(name="marsh warden", hp=5)), "replaces")
    await game.gm("create monster", kind="Marsh Warden", name="Small")
    assert (game.hp("Marsh Warden"), game.hp("Small")) == (68, 5)
    assert says(await game.gm("encounter list"), "Monsters", "marsh warden")
    await game.gm("encounter delete", name="Marsh Warden")
    assert (await game.gm("create monster", kind="Marsh Warden")).refuses("no kind named")
    for _ in range(3):
        await game.gm("undo")
    assert says(await game.gm("encounter list", name="Marsh Warden"), "CR 4", "68")


async def test_a_paste_that_is_no_stat_block_changes_nothing(game):
    assert (await paste(game, "Buy milk.\nFeed the cat.")).refuses("lacks AC and HP")
    assert not game.query("SELECT 1 FROM entries UNION SELECT 1 FROM encounters")


async def test_a_long_stat_block_goes_over_several_boxes_or_in_a_file(game):
    long = OLD_LAYOUT.replace("Mud never slows the warden.", "It is very old. " * 200)
    assert says(await paste(game, long[:4000]), "may be cut off")
    assert says(await paste(game, long[:4000], more=long[4000:]), "4d6 poison")
    book = f"# Bogs\n\n{AS_MARKDOWN}\n{block(name='Mole')}"
    assert says(await game.gm("gm import", file=("bogs.md", book.encode())), "2 monsters", "Mole")
    assert says(await game.gm("gm import", file=("roster.txt", b"Name\tHP\nGuard\t9\n")), "Made as hostiles")


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_monsters_and_the_library_go_out_and_come_back(party, format_):
    await paste(party, OLD_LAYOUT)
    for kind in ("Marsh Warden", "Lich", "Troll"):
        await party.gm("create monster", kind=kind)
    await party.gm("damage", target="Troll", amount="9 fire")
    before = await exported(party)
    await export_and_import(party, format_)
    assert await exported(party) == before
    assert says(await party.gm("encounter list"), "Marsh Warden") == (format_ == "json")


async def test_a_damaged_library_in_a_file_is_refused(game):
    await paste(game, OLD_LAYOUT)
    document = json.loads((await game.gm("gm export")).file)
    document["library"][0]["sheet"]["actions"][1]["activity"]["damage"] = "99d6 fire"
    assert (await game.gm("gm import", file=("a.json", json.dumps(document).encode()))).refuses("Library, item 1")


@pytest.mark.parametrize(
    ("file", "made"),
    [
        ("Encounter,Kind,Count\nCave,Goblin,2\nCave,Ogre,", {"Goblin 1": 7, "Goblin 2": 7, "Ogre": 68}),
        ("Name,Kind,HP,Encounter\nGrik,Goblin,9,Cave\nGuard,,5,Cave", {"Grik": 9, "Guard": 5}),
        ("Monster,Encounter\nOgre,Cave", {"Ogre": 68}),
        ("Monster,HP,Encounter\nOgre,3,Cave", {"Ogre": 3}),
    ],
)
async def test_an_encounters_spreadsheet_can_name_kinds(game, file, made):
    await game.gm("gm import", file=("cave.csv", file.encode()))
    await game.gm("encounter load", name="Cave")
    sheets = game.sheets()
    assert {name: sheet["hp"] for name, sheet in sheets.items()} == made
    assert ("kind" in sheets[next(iter(made))]) != file.startswith("Monster,HP")


async def test_a_kind_column_that_meant_something_else_is_still_left_out(game):
    card = await game.gm("gm import", file=("a.csv", b"Name,HP,Kind\nGuard,9,sentry"))
    assert game.stored("Guard", "rules") == "triage" and says(card, "Kind was not read")
    assert (await game.gm("gm import", file=("a.csv", b"Kind\nOgre\nOrge"))).refuses("Row 3: I know no kind")


@pytest.mark.parametrize("kind", ["Adult White Dragon", "Troll", "Ghoul", "Marsh Warden"])
async def test_a_monster_fights_a_party_to_the_end_from_the_turn_card(party, kind):
    game, gm = party, party.gm
    game.dice.otherwise = random.Random(3)
    await paste(game, OLD_LAYOUT)
    await gm("create monster", kind=kind, name="Foe")
    await gm("weapon add", target="Mira", name="Torch", damage="3d6 fire", to_hit=9)
    await gm("weapon remove", target="Mira", name="Dagger")
    await gm.tap(await game.fight("Tor", "Foe", "Mira"), "Next")
    legendary_actions = 0
    for _ in range(150):
        states = {name: sheet["state"] for name, sheet in game.sheets().items()}
        if states["Foe"] == "dead" or "conscious" not in (states["Tor"], states["Mira"]):
            break
        view = await gm.tap(game.last, "GM view")
        if label := next((label for label in view.buttons if "Legendary" in label), None):
            form = await gm.tap(view, label)
            assert "Multiattack" not in str(fields(form)["weapon"])
            legendary_actions += "out of turn" not in await submit(gm, form)
        if "Attack" in game.last.buttons:
            assert isinstance(card := await submit(gm, await gm.tap(game.last, "Attack")), Seen) and not card.private
        await gm.tap(game.last, "End turn")
    else:
        pytest.fail("The fight did not end.")
    assert bool(legendary_actions) == ("Dragon" in kind)


def test_a_host_reads_no_bestiary_and_no_reader_until_one_is_needed():
    check = (
        "import sys, bot; from rules.classic.creatures import book;"
        "sys.exit(book.monsters.cache_info().currsize or 'rules.classic.readers.stat_blocks' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_a_csv_export_says_that_it_leaves_out_what_was_pasted(game):
    assert "Only the JSON" not in await game.gm("gm export", format="csv")
    await paste(game, OLD_LAYOUT)
    assert "Only the JSON" in await game.gm("gm export", format="csv")


async def test_a_hidden_monster_attacks_with_advantage_unless_the_gm_unticks_it(party):
    await party.gm("create monster", kind="Bandit", count=3, hidden=True)
    await party.fight("Tor", "Bandit 1", "Bandit 2", "Bandit 3")
    await party.gm("fight next")
    party.roll(2, 19, 1)
    assert says(await party.gm("attack", by="Bandit 1", target="Tor"), "hits Tor", "hidden")
    party.roll(2)
    assert says(await party.gm("attack", by="Bandit 1", target="Tor"), "misses")

    await party.gm("fight next")
    form = await party.gm.tap(await party.gm("fight next"), "Attack")
    assert chosen(form, "extras") == "Advantage"
    party.roll(2)
    await party.gm.fill(form, target=["Tor"], by=["Bandit 2"], weapon="Scimitar", extras=[])
    assert says(party.last, "Bandit 2 misses")
