"""A monster's actions do not give away its kind."""

from tests.dice import every_die
from tests.reading import says
from tests.simulator.forms import submit


async def test_a_unicorn_named_pony_is_not_given_away_by_its_actions(party):
    await party.gm("create monster", kind="Unicorn", name="Pony")
    await party.fight("Pony", "Tor")
    turn = await party.gm("fight next")
    with every_die(party, 12):
        typed = await party.gm("attack", by="Pony", target="Tor", weapon="Unicorn's Blessing")
        view = await party.gm.tap(turn, "GM view")
        await submit(party.gm, await party.gm.tap(view, "Attack"), weapon="Unicorn's Blessing")
    assert typed.posted_apart and says(typed, "Pony uses Blessing")
    seen = [*party.posts(), await party.sam("log"), await party.sam("catchup")]
    assert not [post for post in seen if "Unicorn" in post or "Unicorn" in str(post.labels)]


async def test_a_monster_that_goes_by_its_kind_keeps_its_actions_names(party):
    await party.gm("create monster", kind="Unicorn")
    card = await party.gm("attack", by="Unicorn", target="Tor", weapon="Unicorn's Blessing")
    assert says(card, "Unicorn uses Unicorn's Blessing")
