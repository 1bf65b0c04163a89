import pytest

from tests.dice import every_die
from tests.reading import conditions, says


@pytest.fixture
async def caught(party):
    """A Giant Crab has Tor Grappled, and a Giant Spider's web has Mira Restrained."""
    await party.gm("create monster", kind="Giant Crab", name="Crab")
    await party.gm("create monster", kind="Giant Spider", name="Spider")
    party.roll(19, 1)
    await party.gm("attack", by="Crab", target="Tor")
    party.roll(1)
    await party.gm("attack", by="Spider", target="Mira", weapon="Web")
    assert "Grappled" in conditions(party, "Tor") and "Restrained" in conditions(party, "Mira")
    return party


async def test_a_grapple_ends_when_the_grappler_dies_and_undo_brings_it_back(caught):
    assert says(await caught.gm("damage", target="Crab", amount="99"), "Tor is no longer Grappled")
    assert not conditions(caught, "Tor")
    await caught.gm("undo")
    assert "Grappled" in conditions(caught, "Tor")


async def test_a_grapple_and_a_web_end_with_a_long_rest_but_typed_bonds_do_not(caught):
    await caught.gm("create hero", name="Pip", **{"class": "Rogue"})
    await caught.gm("condition add", target="Pip", name="Restrained")
    await caught.gm("rest long", target="Tor, Mira, Pip")
    assert [list(conditions(caught, name)) for name in ("Tor", "Mira", "Pip")] == [[], [], ["Restrained"]]


@pytest.mark.parametrize(("dies", "left"), [("Crab", {"Grappled", "Restrained"}), ("Croc", {"Grappled"})])
async def test_the_death_of_one_of_two_grapplers_ends_its_own_hold_and_no_other(trio, dies, left):
    for kind, name in (("Crocodile", "Croc"), ("Giant Crab", "Crab")):
        await trio.gm("create monster", kind=kind, name=name)
        trio.roll(19)
        await trio.gm("attack", by=name, target="Tor")
    await trio.gm("damage", target=dies, amount="99")
    assert set(conditions(trio, "Tor")) == left


async def test_someone_swallowed_is_not_blind_after_the_monsters_death_and_a_long_rest(trio):
    await trio.gm("fight end")
    await trio.gm("create monster", kind="Purple Worm", name="Worm")
    with every_die(trio, 1):
        await trio.gm("attack", by="Worm", target="Tor", weapon="Swallow")
    assert "Blinded" in conditions(trio, "Tor")
    await trio.gm("damage", target="Worm", amount="999")
    await trio.gm("rest long")
    assert not conditions(trio, "Tor")


async def test_the_card_of_a_grapplers_death_tells_of_all_that_ended(trio):
    await trio.gm("create monster", kind="Crocodile", name="Croc")
    trio.roll(19)
    await trio.gm("attack", by="Croc", target="Tor")
    card = await trio.gm("damage", target="Croc", amount="99")
    assert not conditions(trio, "Tor") and says(card, "Grappled", "Restrained")


async def test_a_typed_grapple_asks_which_of_several_holds(casters):
    reply = await casters.gm("condition add", target="Tor", name="Grappled by Bandit")
    assert reply.private and "Bandit 1" in reply and not conditions(casters, "Tor")
    await casters.gm("condition add", target="Tor", name="Grappled by Bandit 2")
    assert says(await casters.gm("damage", target="Bandit 2", amount="99"), "Tor is no longer Grappled")
