"""What the GM hides stays hidden, whatever is renamed, fixed or run again."""

import json

import pytest

from tests.dice import every_die
from tests.reading import refused, says
from tests.simulator.helpers import export_and_import, told_privately


@pytest.fixture
async def sniper(squad):
    await squad.gm("create hostile", name="Sniper", hp=9, dex=16, hidden=True)
    await squad.gm("weapon add", target="Sniper, Guard 1", name="Rifle", damage="1d4")
    return squad


def hidden(game):
    return [name for (name,) in game.query("SELECT name FROM characters WHERE unseen")]


async def everything(game):
    return "\n".join(card.text for card in (*game.posts(), await game.sam("log"), await game.sam("catchup")))


@pytest.mark.parametrize(
    ("command", "options", "apart"),
    [
        ("damage", {"target": "Falke, Snip", "amount": "1"}, True),
        ("fight join", {"target": "Guard 1, Sniper", "initiative": 3}, True),
        ("weapon add", {"target": "Falke, Guard 1", "name": "M4", "damage": "2d6"}, True),
        ("damage", {"target": "Guard 1 · 20/20 Green", "amount": "1"}, True),
        ("heal", {"target": "Wolf", "cures": "lost_eye"}, True),
        ("damage", {"target": "Guard 1", "amount": "1"}, False),
        ("damage", {"target": "Falke · 34/34 Green", "amount": "1"}, False),
        ("character reveal", {"target": "Sniper"}, False),
        ("attack", {"target": "Falke", "by": "Sniper", "roll": 2}, False),
    ],
)
async def test_a_command_whose_options_tell_a_secret_is_answered_privately(sniper, band, command, options, apart):
    await sniper.gm("wound add", target="Wolf", kind="lost_eye")
    await sniper.gm("fight start")
    card = await sniper.gm(command, **options)
    assert not card.private and card.message.embeds and card.posted_apart == apart


@pytest.mark.parametrize("route", ["save", "export", "spreadsheet"])
async def test_a_hidden_character_stays_hidden_through_the_library(sniper, route):
    if route == "spreadsheet":
        await sniper.gm("character delete", target="Sniper")
        await sniper.gm("gm import", file=("a.csv", b"Name,HP,Hidden,Encounter\nSniper,9,true,Gate\nDog,4,,Gate"))
    else:
        await sniper.gm("encounter save", name="Gate", target="Guard 1, Sniper")
    if route == "export":
        await export_and_import(sniper, "json")
    assert "Hidden" in await sniper.gm("encounter list", name="Gate")
    with every_die(sniper, 5):
        await sniper.gm("fight start", encounter="Gate")
    assert hidden(sniper) == ["Sniper"] and "Sniper" not in await everything(sniper)


@pytest.mark.parametrize("dead", ["Guard 1", "Guard 1, Sniper"])
async def test_a_later_hit_that_a_fix_voids_looks_as_if_it_had_no_hidden_target(sniper, dead):
    slip = await sniper.gm("damage", target="Guard 2", amount="99")
    hit = await sniper.gm("damage", target="Sniper, Guard 1", amount="3")
    fix = await sniper.gm.tap(await sniper.gm("fix", entry=slip.number, target=dead), "Apply")
    assert hit.text.startswith("Void: ~~Guard 1 is hit for 3 damage~~\nNothing changed. Guard 1 is dead.")
    assert f"#{hit.number} no longer makes sense" in fix and "(void)" in await sniper.sam("log")
    told = await everything(sniper)
    assert "Sniper" not in told and "0 characters" not in told
    assert sniper.hp("Sniper") == (0 if "Sniper" in dead else 6)


@pytest.mark.parametrize("ending", ["confirmed", "killed meanwhile"])
async def test_a_waiting_hit_keeps_the_name_that_players_knew(range_, ending):
    range_.roll(15, 4)
    shot = await range_.sam("attack", target="Mark 1")
    await range_.gm("character hide", target="Mark 1")
    await range_.gm("character edit", target="Mark 1", name="Assassin")
    await range_.gm("condition add", target="Assassin", name="Disguised")
    assert "Falke hits Mark 1" in shot
    if ending == "confirmed":
        await range_.gm.react(shot)
        assert range_.hp("Assassin") == 9992
    else:
        await range_.gm("gm set", target="Assassin", hp=0)
    told = await everything(range_)
    assert "Falke hits Mark 1" in shot and not any(word in told for word in ("Assassin", "Disguised", "is dead"))


async def test_a_spray_shows_no_trace_of_a_volley_at_someone_hidden(sniper):
    await sniper.gm("character edit", target="Guard 1", dex=16)
    with every_die(sniper, 15):
        spray = await sniper.gm("attack", by="Guard 1", target="Sniper, Guard 2", mode="auto")
    assert "Guard 2" in spray and "volley" not in spray and told_privately(spray, "Sniper")


async def test_taking_out_the_shot_that_revealed_a_sniper_leaves_it_seen(sniper):
    board = await sniper.fight("Sniper", "Falke")
    earlier = await sniper.gm("damage", target="Falke, Sniper", amount="1")
    with every_die(sniper, 15):
        shot = await sniper.gm("attack", by="Sniper", target="Falke")
        later = await sniper.gm("damage", target="Sniper", amount="1")
    await sniper.gm.tap(await sniper.gm("fix", entry=shot.number), "Apply")
    assert "Sniper" in board and sniper.hp("Falke") == 33
    await sniper.gm.tap(await sniper.gm("fix", entry=earlier.number), "Apply")
    assert "Sniper" in board and "Sniper is hit" in later and "Void" not in later and not hidden(sniper)


@pytest.mark.parametrize("why", ["away", "Surprised"])
async def test_someone_who_passes_before_a_hidden_enemy_is_named(sniper, why):
    await sniper.gm("gm set", target="Falke", hp=1, bleed="bleed")
    await (sniper.sam("away", days=1) if why == "away" else sniper.gm("condition add", target="Falke", name=why))
    await sniper.fight("Falke", "Sniper", "Doc")
    turn = await sniper.gm("fight next")
    assert says(turn, "Doc's turn", f"Falke is {why}, and passes · 0/34", "Bleed takes 1 HP") and "Each" not in turn
    assert "Falke: Bleed takes 1 HP" in await sniper.ana("log")


async def test_a_name_means_the_one_in_this_fight_first(sniper):
    await sniper.gm("encounter save", name="Gate", target="Sniper")
    with every_die(sniper, 15):
        await sniper.gm("fight start", encounter="Gate")
        await sniper.gm("fight end")
        await sniper.gm("fight start", encounter="Gate")
        assert "Sniper 2 hits Falke" in await sniper.gm("attack", by="Sniper", target="Falke")
    assert hidden(sniper) == ["Sniper"]
    assert list(await sniper.gm.suggest("character delete", "target", "Sni")) == ["Sniper 2", "Sniper 1"]
    assert not refused(await sniper.gm("character delete", target="Sniper 1"))
    assert "Sniper" not in sniper.sheets() and "Sniper 2" in sniper.sheets()


async def test_a_hidden_attacker_is_not_named_while_its_shot_is_held(sniper):
    await sniper.gm("gm set", target="Falke", hp=0, failures=2)
    heal = await sniper.ana("heal", target="Falke", amount="20")
    with every_die(sniper, 15):
        held = await sniper.gm("attack", by="Sniper", target="Falke")
        assert "Held" in held and "Sniper" not in await everything(sniper)
        await sniper.gm.react(heal)
    assert "Sniper hits Falke" in held


async def test_an_export_keeps_who_is_hidden_in_an_encounter(sniper):
    await sniper.gm("encounter save", name="Gate", target="Guard 1, Sniper")
    (encounter,) = json.loads((await sniper.gm("gm export")).file)["encounters"]
    assert [member["hidden"] for member in encounter["characters"]] == [False, True]


async def test_an_exact_name_is_not_taken_for_a_numbered_namesake(squad):
    await squad.gm("create hostile", name="Guard", hp=50)
    await squad.fight("Guard 1")
    offered = await squad.gm.suggest("damage", "target", "Gu")
    value = next(value for value, label in offered.items() if "50/50" in label)
    await squad.gm("damage", target=value, amount="5")
    assert (squad.hp("Guard"), squad.hp("Guard 1")) == (45, 20)


async def test_a_player_character_with_numbered_namesakes_in_the_fight_can_be_named(game):
    await game.sam("create operator", name="Wolf", con=10)
    await game.gm("create hostile", name="Wolf", hp=9, count=2)
    await game.fight("Wolf 1-2")
    assert not refused(await game.gm("fight join", target="Wolf", initiative=5))


async def test_a_fix_moves_a_hide_to_the_right_character(squad):
    slip = await squad.gm("character hide", target="Guard 1")
    await squad.gm.tap(await squad.gm("fix", entry=slip.number, target="Guard 2"), "Apply")
    assert squad.query("SELECT name FROM characters WHERE unseen") == [("Guard 2",)]


async def test_a_player_character_keeps_their_name_when_only_a_later_namesake_is_left(game):
    await game.sam("create operator", name="Wolf", con=10)
    await game.gm("create hostile", name="Wolf 2", hp=9)
    await game.fight("Wolf 2")
    await game.gm("damage", target="Wolf", amount="5")
    assert (game.hp("Wolf"), game.hp("Wolf 2")) == (15, 9)
