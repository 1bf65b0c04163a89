import pytest

from tests.reading import conditions, refused
from tests.simulator.shooting import give


async def test_dodging_ends_when_its_bearers_next_turn_starts(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    await squad.sam("condition add", target="me", name="Dodging")
    await squad.gm("fight next")
    assert "Dodging" in conditions(squad, "Falke")
    await squad.gm("fight next")
    assert not conditions(squad, "Falke")


async def test_a_surprised_turn_passes_by_itself_with_its_tick_and_no_ping(squad):
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.fight("Guard 1", "Falke", "Doc")
    await give(squad, "Falke", "Surprised")
    first = await squad.gm("fight next")
    await squad.gm("fight next")
    assert [ping for post in squad.posts() if post.id > first.id for ping in post.pings] == [squad.ana.id]
    assert (squad.hp("Falke"), conditions(squad, "Falke")) == (33, {})
    await squad.gm("undo")
    assert (squad.hp("Falke"), list(conditions(squad, "Falke"))) == (34, ["Surprised"])


async def test_surprise_dodges_no_death_save_even_if_everyone_is_surprised(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.gm("gm set", target="Falke", hp=0)
    board = await squad.fight("Guard 1", "Falke")
    await give(squad, "Guard 1, Falke", "Surprised")
    squad.roll(4)
    await squad.gm("fight next")
    assert squad.stored("Falke", "failures") == 1 and "Round 2: Guard 1's turn" in board


async def test_an_owner_may_drop_a_stance_but_not_an_affliction(squad):
    for name in ("Half cover", "Full cover", "Crouched", "Prone", "Aiming", "Dodging", "Burning"):
        await give(squad, "Falke", name)
        assert refused(await squad.ana("condition remove", target="Falke", name=name))
        await squad.sam("condition remove", target="Falke", name=name)
        assert not conditions(squad, "Falke"), name
    for name in ("Suppressed", "Surprised", "Stunned"):
        await give(squad, "Falke", name)
        assert (await squad.sam("condition remove", target="Falke", name=name)).refuses("GM")


@pytest.mark.parametrize("command", ["fight end", "rest short", "rest long"])
async def test_stances_end_with_the_fight_and_with_any_rest(squad, command):
    if command == "fight end":
        await squad.fight("Falke")
    for name in ("Half cover", "Crouched", "Prone", "Aiming", "Dodging", "Suppressed", "Surprised", "Poisoned"):
        await give(squad, "Falke", name)
    await squad.gm(command)
    assert list(conditions(squad, "Falke")) == ["Poisoned"]
    await squad.gm("undo")
    assert len(conditions(squad, "Falke")) == 8
