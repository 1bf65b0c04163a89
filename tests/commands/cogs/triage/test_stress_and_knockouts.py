"""Stress, knockouts, and healing for a group."""

import pytest

from tests.reading import conditions, refused, shows
from tests.simulator.helpers import export_and_import, exported


@pytest.fixture
async def ward(game):
    """Sam's Falke (100 HP, CON 14, WIS 14), Ana's Doc (100 HP, Medicine +3), and a Guard."""
    await game.sam("create operator", name="Falke", con=14, wis=14, max_hp=100)
    await game.ana("create operator", name="Doc", con=10, wis=16, max_hp=100)
    await game.gm("create hostile", name="Guard", hp=100)
    return game


async def do(game, command, *faces, target="Falke", **options):
    """A GM's command that rolls exactly these faces."""
    game.roll(*faces)
    card = await game.gm(command, target=target, **options)
    assert card.message.embeds and not game.dice.faces, (command, options, card)
    return card


async def turn(game, *faces):
    game.roll(*faces)
    card = await game.gm("fight next")
    assert card.message.embeds and not game.dice.faces, card
    return card


def mind(game):
    return game.stored("Falke", "stress", "shaken")


def out_cold(game, name="Falke"):
    return "Unconscious" in conditions(game, name)


async def test_stress_is_the_damage_less_the_wis_score_and_never_touches_hp(ward):
    await do(ward, "character edit", dr=5)
    await do(ward, "gm set", temp_hp=3)
    for amount, stress in (("20 stress", 6), ("14 stress", 7), ("2 stress", 8), ("9 acid + 16 stress", 10)):
        await do(ward, "damage", amount=amount)
        assert mind(ward) == (stress, 0), amount
    assert ward.stored("Falke", "hp", "temp_hp") == (99, 0)


async def test_each_level_of_shaken_adds_its_disadvantage(ward):
    await do(ward, "gm set", target="Doc", hp=0)
    await do(ward, "weapon add", name="Rifle", damage="1d8")
    await ward.gm("fight start")
    rolls = [
        (1, "stabilize", {"target": "Doc", "by": "Falke"}),
        (2, "save", {"ability": "wis", "dc": 10}),
        (3, "fight join", {}),
        (4, "save", {"ability": "dex", "dc": 10}),
        (5, "save", {"ability": "con", "dc": 10}),
        (5, "attack", {"target": "Guard", "by": "Falke"}),
    ]
    for shaken in range(6):
        await do(ward, "gm set", stress=14 * shaken + 1, shaken=shaken)
        for since, command, options in rolls:
            await do(ward, command, *[2] * (1 + (shaken >= since)), **options)
            if command == "fight join":
                await ward.gm("undo")


async def test_a_house_may_make_every_hit_stressful(ward):
    await do(ward, "character edit", dr=2)
    await do(ward, "damage", amount="22")
    assert mind(ward) == (0, 0)
    await ward.gm("gm settings", stress="every_hit")
    for amount, stress in (("22", 6), ("3", 7), ("2", 7)):
        await do(ward, "damage", amount=amount)
        assert mind(ward) == (stress, 0), amount
    assert ward.hp("Falke") == 59


@pytest.fixture
async def knocked_out(ward):
    """Falke wakes on a 10."""
    await do(ward, "damage", 9, amount="12 subdual")
    assert out_cold(ward)
    return ward


@pytest.mark.parametrize("between", [None, "restart", "json", "csv"])
async def test_the_save_is_repeated_at_that_dc_as_each_turn_starts(knocked_out, between):
    game = knocked_out
    if between:
        await (game.restart() if between == "restart" else export_and_import(game, between))
    await game.fight("Falke", "Doc")
    await turn(game, 9)
    await turn(game)
    assert out_cold(game)
    await turn(game, 10)
    assert not out_cold(game)
    await turn(game)
    await turn(game)


KNOCKOUTS = [
    ("damage", {"amount": "12 force"}, 10),
    ("heal", {"source": "morphine", "amount": "30"}, 8),
    ("heal", {"source": "quick_clot"}, 13),
]


async def test_a_house_may_have_those_saves_rolled(ward):
    await ward.gm("gm settings", knockouts="roll")
    await do(ward, "gm set", hp=90, bleed="bleed")
    for command, options, passing in KNOCKOUTS:
        for face in (passing - 1, passing):
            await do(ward, command, face, **options)
            assert out_cold(ward) == (face < passing), options
            await ward.gm("undo")
    await do(ward, "damage", 10, amount="12 force")
    assert ward.hp("Falke") == 78


async def test_rally_is_natural_healing_with_a_die_for_each_at_yellow_or_better(ward):
    await ward.gm("create operator", name="Chief", con=10, cha=16)
    for name, hp in (("Falke", 80), ("Doc", 60), ("Guard", 50)):
        await do(ward, "gm set", target=name, hp=hp)
    assert refused(await ward.gm("heal", target="Guard", source="rally", by="Chief"))
    await do(ward, "heal", 1, 4, target="Falke, Doc, Guard", source="rally", by="Chief")
    assert [ward.hp(name) for name in ("Falke", "Doc", "Guard")] == [84, 63, 50]


async def test_in_a_group_each_patient_has_their_own_check_and_dice_and_costs_one_use(ward):
    for name in ("Falke", "Doc", "Guard"):
        await do(ward, "gm set", target=name, hp=60)
    await do(ward, "character stock", target="Doc", item="ifak", count=4)
    before = ward.sheets()
    await do(ward, "heal", *(12, 6), 11, *(15, 1), target="Falke, Doc, Guard", source="ifak", by="Doc")
    assert [ward.hp(name) for name in ("Falke", "Doc", "Guard")] == [69, 60, 64]
    assert ward.stored("Doc", "stock") == {"ifak": 1}
    await ward.gm("undo")
    assert ward.sheets() == before
    await do(ward, "heal", 5, target="Falke, Guard", amount="1d6")
    assert (ward.hp("Falke"), ward.hp("Guard")) == (65, 65)


async def test_one_item_never_heals_two(ward):
    for name in ("Falke", "Guard"):
        await do(ward, "gm set", target=name, hp=60)
    await do(ward, "character stock", target="Doc", item="stim_pack", count=1)
    await ward.gm("heal", target="Falke, Guard", source="stim_pack", amount="5", by="Doc")
    assert (ward.hp("Falke"), ward.hp("Guard"), ward.stored("Doc", "stock")["stim_pack"]) in ((65, 60, 0), (60, 60, 1))


async def test_a_player_learns_nothing_of_an_enemys_mind_or_dc(ward):
    await do(ward, "character edit", target="Guard", wis=30, dr=4)
    await do(ward, "damage", target="Guard", amount="57 stress")
    await do(ward, "damage", 2, target="Guard", amount="23 subdual")
    assert ward.stored("Guard", "stress") == 27 and out_cold(ward, "Guard")
    for seen in (*ward.posts()[2:], await ward.sam("sheet", target="Guard"), await ward.sam("log")):
        assert not shows(seen, 27) and not shows(seen, 19), seen


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_a_mind_comes_back_from_an_export(ward, format_):
    await do(ward, "character edit", wis_save=0, cha=16)
    await do(ward, "gm set", stress=30, shaken=2)
    before = await exported(ward)
    await export_and_import(ward, format_)
    assert await exported(ward) == before
    assert [before["Falke"][key] for key in ("stress", "shaken", "wis_save", "cha")] == [30, 2, 0, 16]
