"""The library of prepared enemies."""

import json

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.helpers import export_and_import, exported, told_privately

PARTY = {"Falke", "Doc"}


@pytest.fixture
async def gate(squad):
    """The encounter Gate holds Guard 1 to 3 and a Sniper (15 HP) with a Rifle."""
    await squad.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await squad.gm("weapon add", target="Sniper", name="Rifle", damage="1d4", magazine=5)
    await squad.gm("encounter save", name="Gate", target="Guard 1-3, Sniper")
    return squad


def enemies(game):
    return set(game.sheets()) - PARTY


async def hidden(game):
    return {name for name, sheet in (await exported(game)).items() if sheet["hidden"]}


async def test_saving_moves_enemies_to_a_library_that_only_the_gm_can_use(gate):
    assert not enemies(gate) and "Gate · 4 characters" in await gate.gm("encounter list")
    assert says(await gate.gm("encounter list", name="gate"), "Guard 3", "Sniper", "15/15")
    assert list(await gate.gm.suggest("fight start", "encounter")) == ["Gate"]
    assert list(await gate.gm.suggest("encounter load", "hide", "Guard 1, sn", name="Gate")) == ["Guard 1, Sniper"]
    for name in ("Gate", "Moat"):
        for command in ("list", "load", "delete"):
            assert (await gate.sam(f"encounter {command}", name=name)).refuses("Only a GM")
    assert (await gate.sam("encounter save", name="Mine", target="Falke")).refuses("Only a GM")
    assert not await gate.sam.suggest("encounter load", "name")
    assert not await gate.sam.suggest("fight start", "hide", encounter="Gate")
    assert "Gate" not in repr([gate.posts(), await gate.sam("log"), await gate.sam("catchup")])


async def test_a_bad_name_is_refused_and_changes_nothing(gate):
    for command, options, why in [
        ("encounter save", {"name": "Us", "target": "Falke"}, "player character"),
        ("encounter load", {"name": "Moat"}, "Try Gate"),
        ("encounter delete", {"name": "Moat"}, "Try Gate"),
        ("encounter load", {"name": "Gate", "hide": "Snipr"}, "Sniper"),
        ("fight start", {"encounter": "Moat"}, "Try Gate"),
        ("fight start", {"hide": "Sniper"}, "encounter"),
        ("fight start", {"encounter": "Gate", "surprised": "Falk0"}, "Falke"),
    ]:
        assert (await gate.gm(command, **options)).refuses(why)
    assert set(gate.sheets()) == PARTY and refused(await gate.gm("fight show"))


async def test_each_load_is_numbered_on_and_seen_unless_saved_hidden_or_named_in_hide(gate):
    assert (await gate.gm("encounter load", name="Gate")).private
    assert enemies(gate) == {"Guard 1", "Guard 2", "Guard 3", "Sniper"} and await hidden(gate) == {"Sniper"}
    assert "Rifle" in await gate.gm("sheet", target="Sniper")
    await gate.gm("damage", target="Guard 1", amount="5")
    await gate.gm("encounter load", name="Gate", count=2, hide="Sniper, Guard 1")
    assert enemies(gate) == {*(f"Guard {n}" for n in range(1, 10)), "Sniper", "Sniper 2", "Sniper 3"}
    assert await hidden(gate) == {"Guard 8", "Guard 9", "Sniper", "Sniper 2", "Sniper 3"} and gate.hp("Guard 4") == 20
    await gate.gm("encounter load", name="Gate", hide="all")
    assert len(await hidden(gate)) == 9


async def test_a_copy_is_fresh_whatever_the_original_had_been_through(squad):
    await squad.gm("weapon add", target="Guard 1-2", name="Rifle", damage="1d4", magazine=5)
    await squad.gm("condition add", target="Guard 1-2", name="Prone")
    with every_die(squad, 2):
        for name in ("Guard 1", "Guard 2"):
            await squad.gm("attack", target="Falke", by=name)
        await squad.gm("damage", target="Guard 1", amount="99")
    await squad.gm("encounter save", name="Gate", target="Guard 1-2")
    await squad.gm("character delete", target="Guard 3")
    await squad.gm("encounter load", name="Gate")
    sheets = await exported(squad)
    copies = [(squad.hp(n), sheets[n]["weapons"][0]["loaded"], conditions(squad, n)) for n in ("Guard 1", "Guard 2")]
    assert copies == [(20, 5, {})] * 2


async def test_saving_loading_and_deleting_can_each_be_undone(gate):
    saved = int((await gate.gm("log")).text.split("#")[1].split()[0])
    await gate.gm("encounter load", name="Gate")
    assert (await gate.gm("undo", entry=saved)).refuses("now named")
    await gate.gm("undo")
    assert not enemies(gate)
    assert (await gate.gm("encounter delete", name="Gate")).private and "None yet" in await gate.gm("encounter list")
    assert (await gate.gm("undo", entry=saved)).refuses("has changed since")
    await gate.gm("undo")
    assert "4 characters" in await gate.gm("encounter list")
    assert (await gate.gm("undo")).private
    assert len(enemies(gate)) == 4 and await hidden(gate) == {"Sniper"}
    assert "None yet" in await gate.gm("encounter list")


async def test_saving_again_adds_to_the_encounter_and_takes_a_creature_out_of_its_fight(band):
    board = await band.fight("Wolf", "Bob")
    await band.gm("fight next")
    await band.gm("encounter save", name="Den", target="Wolf")
    assert "Wolf" not in board and "Bob's turn" in board
    await band.gm("create creature", name="Wolf", role="common", hp=7)
    await band.gm("encounter save", name="den", target="Wolf")
    await export_and_import(band, "json")
    await band.gm("encounter load", name="Den")
    assert (band.hp("Wolf 1"), band.hp("Wolf 2")) == (10, 7)


async def test_one_command_starts_an_ambush_and_one_undo_calls_it_off(gate):
    with every_die(gate, 10) as dice:
        board = await gate.gm("fight start", encounter="Gate", hide="Sniper", surprised="party")
    assert dice == [20] * 4 and told_privately(board, "Sniper")
    assert says(board, "Guard 1-3", "Falke", "Doc") and "Surprised" in conditions(gate, "Doc")
    turns = [await gate.gm("fight next") for _ in range(3)]
    assert says(turns[0], "Guard 1-3's turn") and turns[1].private and says(turns[1], "Sniper's turn")
    assert says(turns[2], "Round 2", "Falke's turn") and not conditions(gate, "Falke")
    for _ in range(4):
        await gate.gm("undo")
    assert "Called off" in board and not enemies(gate) and not conditions(gate, "Doc")
    seen = repr([gate.posts(), await gate.sam("log"), await gate.sam("catchup")])
    assert "Sniper" not in seen and "Gate" not in seen


async def test_an_export_says_whether_it_holds_the_library(gate):
    assert "Only the JSON" in await gate.gm("gm export", format="csv")
    assert "1 encounter" in await gate.gm("gm export")


async def test_an_imported_encounter_keeps_its_weapons_and_is_never_overwritten(gate):
    await export_and_import(gate, "json")
    assert not enemies(gate)
    await gate.gm("encounter load", name="Gate")
    assert len(enemies(gate)) == 4 and "Rifle" in await gate.gm("sheet", target="Sniper")
    card = await gate.gm("gm import", file=("foes.csv", b"Name,HP,Encounter\nDog,5,\nRat,2,gate\n"), make="hostile")
    assert card.refuses("already an encounter named Gate") and "Dog" not in gate.sheets()


async def test_an_encounter_column_fills_the_library_and_undo_empties_it(game):
    rows = b"Name,HP,Count,Encounter\nGuard,20,2,Gate\nSniper,15,,gate\nGuard,9,,Yard\nDog,5,,\n"
    assert "1 character and 2 encounters" in await game.gm("gm import", file=("foes.csv", rows))
    assert enemies(game) == {"Dog"} and says(await game.gm("encounter list"), "Gate · 3", "Yard · 1")
    await game.gm("encounter load", name="Yard")
    assert game.hp("Guard") == 9
    await game.gm("undo")
    await game.gm("undo")
    assert not game.sheets() and "None yet" in await game.gm("encounter list")


async def test_the_library_holds_200_encounters_and_lists_them_all(game):
    def file(count):
        return "foes.csv", ("Name,HP,Encounter\n" + "".join(f"Rat,2,Cellar room {n}\n" for n in range(count))).encode()

    assert (await game.gm("gm import", file=file(201), make="hostile")).refuses("at most 200")
    await game.gm("gm import", file=file(200), make="hostile")
    assert says(await game.gm("encounter list"), "room 0", "room 99", "room 199")
    await game.gm("create hostile", name="Dog", hp=5)
    assert (await game.gm("encounter save", name="More", target="Dog")).refuses("at most 200")
    assert "Saved" in await game.gm("encounter save", name="Cellar room 1", target="Dog")


async def test_an_encounter_holds_100_and_a_load_or_a_fight_that_would_not_fit_is_refused(squad):
    rows = "Name,HP,Count,Encounter\n" + "".join(f"{name},2,25,Horde\n" for name in ("Rat", "Bat", "Imp", "Elf"))
    await squad.gm("gm import", file=("foes.csv", rows.encode()), make="hostile")
    assert (await squad.gm("encounter save", name="Horde", target="Guard 1")).refuses("at most 100")
    assert (await squad.gm("encounter load", name="Horde", count=6)).refuses(f"at most {limits.CHARACTERS}")
    with every_die(squad):
        assert (await squad.gm("fight start", encounter="Horde")).refuses("at most 100")
    assert len(enemies(squad)) == 3 and "Elf 25" in await squad.gm("encounter list", name="Horde")
    await squad.gm("encounter load", name="Horde")
    assert len(enemies(squad)) == 103


@pytest.mark.parametrize("hidden", [False, True])
async def test_nobody_can_read_the_name_of_an_encounter_that_starts_a_fight(game, hidden):
    await game.gm("create creature", name="Wraith", role="common", hidden=hidden)
    await game.gm("encounter save", name="A wraith waits", target="Wraith")
    with every_die(game, 10):
        assert (await game.gm("fight start", encounter="A wraith waits")).posted_apart


async def test_moving_the_board_does_not_tell_the_gm_an_old_initiative(gate):
    with every_die(gate, 10):
        await gate.gm("fight start", encounter="Gate", hide="Sniper")
    await gate.gm("fight join", target="Sniper", initiative=3)
    assert not (await gate.gm("fight show")).followups


async def test_a_long_library_counts_the_encounters_that_it_leaves_out(game):
    guard = {"name": "Guard", "rules": "triage", "hostile": True, "hp": 9, "max_hp": 9}
    names = [f"Ambush at the old mill, part {n:03}" for n in range(200)]
    file = {"format": 1, "characters": [], "encounters": [{"name": name, "characters": [guard]} for name in names]}
    await game.gm("gm import", file=("a.json", json.dumps(file).encode()))
    card = await game.gm("encounter list")
    missing = sum(name not in card for name in names)
    assert not missing or f"and {missing} more" in card, (missing, card.text[-20:])


@pytest.mark.parametrize(("label", "size"), [("Replace", 2), ("Add", 4)])
async def test_saving_a_loaded_encounter_under_its_name_asks(squad, label, size):
    await squad.gm("character delete", target="Guard 3")
    await squad.gm("encounter save", name="Gate", target="Guard 1-2")
    await squad.gm("encounter load", name="Gate")
    await squad.gm.tap(await squad.gm("encounter save", name="gate", target="Guard 1-2"), label)
    assert f"{size} characters" in await squad.gm("encounter list")
