"""What a concentration holds ends with it, wherever that is."""

from tests.dice import every_die
from tests.reading import conditions, says
from tests.simulator.helpers import exported


async def cast(game, by, spell, target):
    with every_die(game, 2):
        return await game.gm("cast", by=by, spell=spell, target=target)


async def test_a_fix_that_breaks_one_concentration_ends_the_whole_chain(casters):
    await casters.gm("create hero", name="Rue", **{"class": "Wizard 5"})
    await casters.gm("create hero", name="Zed", **{"class": "Wizard 5"})
    await casters.fight("Bandit 1", "Mira", "Rue", "Zed", "Ivy", "Tor")
    await cast(casters, "Mira", "Haste", "Rue")
    await cast(casters, "Rue", "Haste", "Zed")
    await cast(casters, "Zed", "Haste", "Ivy")
    await cast(casters, "Ivy", "Bless", "Tor")
    blow = await casters.gm("damage", target="Bandit 1", amount="3")
    with every_die(casters, 1):
        await casters.gm.tap(await casters.gm("fix", entry=blow.number, target="Mira"), "Apply")
    assert conditions(casters, "Tor") == {}
    assert [list(conditions(casters, name)) for name in ("Rue", "Zed", "Ivy")] == [["Incapacitated"]] * 3


async def test_a_casting_that_was_imported_is_not_taken_for_one_made_here(casters):
    await cast(casters, "Ivy", "Bless", "Tor")
    sheets = await exported(casters)
    ((now,),) = casters.query("SELECT max(moment) FROM entries")
    await casters.gm("condition remove", target="Ivy", name="Concentration")
    # The removal and the import each take a moment, and the next is that of the new cast.
    for sheet in (sheets["Ivy"], sheets["Tor"]):
        sheet["name"] += " the Elder"
        sheet["conditions"][0]["cast"] = f"Bless#{now + 3}#"
    await casters.bring_in(sheets["Ivy"], sheets["Tor"])
    await cast(casters, "Ivy", "Bless", "Mira")
    await casters.gm("condition remove", target="Ivy the Elder", name="Concentration")
    assert "Bless" in conditions(casters, "Mira") and conditions(casters, "Tor the Elder") == {}


async def test_a_casting_that_is_imported_beside_its_original_is_its_own(casters):
    await cast(casters, "Ivy", "Bless", "Tor")
    sheets = await exported(casters)
    await casters.bring_in({**sheets["Ivy"], "name": "Fern"}, {**sheets["Tor"], "name": "Odd"})
    await casters.gm("condition remove", target="Ivy", name="Concentration")
    assert conditions(casters, "Tor") == {} and "Bless" in conditions(casters, "Odd")
    await casters.gm("condition remove", target="Fern", name="Concentration")
    assert conditions(casters, "Odd") == {}


async def test_a_blow_that_ended_a_spell_on_a_forgotten_hero_can_still_be_answered(casters):
    await cast(casters, "Mira", "Haste", "Tor")
    casters.roll(10, 2, 1)
    blow = await casters.gm("attack", by="Bandit 1", target="Mira", weapon="Scimitar")
    assert says(blow, "Haste ends on Tor")
    question = await casters.sam("forget")
    await casters.sam.tap(question, question.buttons[0])
    await casters.ana.tap(blow, "Mira: Shield")
    assert casters.hp("Mira") == 22 and "Concentration" in conditions(casters, "Mira")
    assert "Tor" not in casters.sheets()
