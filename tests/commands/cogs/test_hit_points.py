from tests.dice import every_die
from tests.reading import shows


async def test_a_hurt_adventurer_keeps_their_penalty_when_helping_an_operator(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.ana("create adventurer", name="Ivy", hp=13)
    await squad.gm("gm set", target="Ivy", hp=3)
    await squad.gm("gm set", target="Falke", hp=0)
    with every_die(squad, 2):
        card = await squad.ana("stabilize", target="Falke", by="Ivy", roll=10)
        assert squad.stored("Falke", "state") == "dying" and shows(card, 8)
        await squad.ana("heal", target="Falke", by="Ivy", source="trauma_kit", roll=16)
        assert squad.hp("Falke") == 0
        await squad.ana("stabilize", target="Falke", by="Ivy", roll=12)
    assert squad.stored("Falke", "state") == "stable"


async def test_a_group_heal_that_cures_heals_those_without_the_wound_too(band):
    for name in ("Bob", "Mira"):
        await band.gm("gm set", target=name, hp=6)
    await band.gm("wound add", target="Bob", kind="lost_eye")
    await band.gm("heal", target="party", amount="3", cures="lost_eye")
    assert [band.stored(name, "hp", "wounds") for name in ("Bob", "Mira")] == [(9, []), (9, [])]


async def test_a_hit_shows_its_dice_its_arithmetic_and_what_the_new_code_means(squad):
    await squad.gm("character edit", target="Falke", dr=2)
    await squad.gm("gm set", target="Falke", hp=21)
    squad.roll(4, 4)
    card = await squad.gm("damage", target="fal", amount="2d6+3", type="piercing")
    assert card.text.splitlines() == [
        "🟠 Falke takes 9 piercing",
        "2d6+3 (4, 4) = 11 − 2 DR = 9",
        "▰▰▰▰▱▱▱▱▱▱ 12/34 · Yellow → Orange, Wounded",
        "Exhaustion 1: disadvantage on checks · natural healing ÷ 5",
        "#6 · rolled by Kit",
    ]
    assert (card.colour, squad.hp("Falke")) == (0xE67E22, 12)


async def test_a_group_takes_one_roll_each_with_their_own_dr_on_one_card_with_one_undo(squad):
    await squad.gm("damage", target="Guard 3", amount="99")
    squad.roll(6, 6)
    card = await squad.gm("damage", target="Guard 1-3, party", amount="2d6 fire")
    assert [squad.hp(name) for name in ("Guard 1", "Guard 2", "Falke", "Doc")] == [10, 10, 22, 10]
    assert card.text.count("2d6 (6, 6) = 12") == 1 and "Guard 3 is dead" in card and card.colour == 0xE67E22
    await squad.gm.tap(card, "Undo")
    assert [squad.hp(name) for name in ("Guard 1", "Guard 2", "Falke", "Doc")] == [20, 20, 34, 22]
    assert "undone by Kit" in card and card.buttons == []


async def test_an_item_comes_from_the_helpers_stock_even_on_a_failed_check(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.gm("gm set", target="Falke", hp=12)
    await squad.ana("character stock", item="ifak", count=2)
    squad.roll(11, 12, 4)
    assert "heals nothing" in await squad.ana("heal", target="Falke", source="ifak")
    assert "Doc has 0 left" in await squad.ana("stabilize", target="Falke", item="IFAK · 1d6 + WIS")
    assert (squad.hp("Falke"), squad.stored("Doc", "stock")) == (19, {"ifak": 0})
    assert (await squad.ana("heal", target="Falke", source="ifak")).refuses("no IFAK left")
