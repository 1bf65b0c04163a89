"""Stress, knockouts, and healing that takes time or a leader."""

import pytest

from tests.dice import every_die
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


async def test_the_knocked_out_neither_help_nor_attack_nor_wake_themselves(knocked_out):
    game = knocked_out
    await do(game, "weapon add", name="Rifle", damage="1d8")
    await do(game, "gm set", target="Doc", hp=0)
    for command, options in [
        ("heal", {"target": "Doc", "amount": "3"}),
        ("stabilize", {"target": "Doc"}),
        ("attack", {"target": "Guard"}),
        ("condition remove", {"target": "Falke", "name": "Unconscious"}),
    ]:
        assert refused(await game.sam(command, **options)), command


async def test_a_rest_the_gm_or_dropping_to_0_hp_ends_a_knockout(knocked_out):
    game = knocked_out
    for command, options in [
        ("rest short", {}),
        ("rest long", {}),
        ("condition remove", {"name": "Unconscious"}),
        ("damage", {"amount": "100"}),
    ]:
        await do(game, command, **options)
        assert not out_cold(game), command
        await game.gm("undo")
        assert out_cold(game)
    await do(game, "condition remove", name="Unconscious")
    await game.fight("Falke")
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


@pytest.fixture
async def dosed(ward):
    """Falke is at 12 HP, with three dice of narcotics to come, alone in a fight."""
    await do(ward, "gm set", hp=10)
    await ward.fight("Falke")
    await do(ward, "heal", 2, source="narcotics")
    assert ward.hp("Falke") == 12
    return ward


async def test_narcotics_heal_a_die_at_each_of_three_turn_starts(dosed):
    for faces, hp in (((6,), 18), ((1,), 19), ((3,), 22), ((), 22)):
        await turn(dosed, *faces)
        assert dosed.hp("Falke") == hp
        await dosed.restart()


async def test_what_remains_is_given_when_the_fight_ends_and_an_undo_puts_it_back(dosed):
    await turn(dosed, 1)
    dosed.roll(2, 3)
    await dosed.gm("fight end")
    assert dosed.hp("Falke") == 18
    await dosed.gm("undo")
    await turn(dosed, 1)
    assert dosed.hp("Falke") == 14


async def test_narcotics_wake_the_dying_before_a_tick_can_kill(dosed):
    await do(dosed, "gm set", hp=0, failures=2, bleed="bleed")
    card = await turn(dosed, 4)
    assert dosed.stored("Falke", "hp", "state") == (3, "conscious") and "Roll death save" not in card.buttons


async def test_a_turn_starts_with_healing_then_bleed_then_burning_then_the_save(dosed):
    await do(dosed, "gm set", hp=90, bleed="major")
    await do(dosed, "damage", 9, amount="12 subdual")
    await do(dosed, "condition add", name="Burning")
    before = dosed.sheets()
    await turn(dosed, 6, 4, 5, 10)
    assert dosed.hp("Falke") == 87 and not out_cold(dosed)
    await dosed.gm("undo")
    assert dosed.sheets() == before


async def test_a_waiting_dose_holds_the_turn_of_the_dying(ward):
    await do(ward, "gm set", hp=0)
    await ward.fight("Falke", "Doc")
    with every_die(ward, 2):
        dose = await ward.ana("heal", target="Falke", source="narcotics")
        await ward.gm("fight next")
        assert "Held" in ward.last
        await ward.gm.react(dose)
    assert ward.hp("Falke") == 4


async def test_an_iv_gives_1_hp_every_second_turn_and_25_in_all(ward):
    await do(ward, "gm set", hp=40)
    await ward.fight("Falke")
    await do(ward, "heal", source="iv")
    for hp in (40, 41, 41, 42, 42):
        await turn(ward)
        assert ward.hp("Falke") == hp
    await ward.restart()
    await ward.gm("fight end")
    assert ward.hp("Falke") == 65


async def test_outside_a_fight_all_is_given_at_once_and_an_iv_is_no_use_at_red(ward):
    await do(ward, "gm set", hp=25)
    await do(ward, "character stock", target="Doc", item="iv", count=1)
    assert refused(await ward.gm("heal", target="Falke", source="iv", by="Doc"))
    await do(ward, "heal", 1, 2, 3, 4, source="narcotics")
    assert ward.hp("Falke") == 35
    await do(ward, "heal", source="iv", by="Doc")
    assert (ward.hp("Falke"), ward.stored("Doc", "stock")) == (60, {"iv": 0})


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
