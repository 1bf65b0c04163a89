import pytest

from tests.dice import every_die
from tests.reading import conditions, refused


async def test_dodging_ends_when_its_bearers_next_turn_starts(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm.fight_next()
    await squad.sam.condition_add(target="me", name="Dodging")
    await squad.gm.fight_next()
    assert "Dodging" in conditions(squad, "Falke")
    await squad.gm.fight_next()
    assert not conditions(squad, "Falke")


async def test_a_surprised_turn_passes_by_itself_with_its_tick_and_no_ping(squad):
    await squad.gm.gm_set(target="Falke", bleed="bleed")
    await squad.fight("Guard 1", "Falke", "Doc")
    assert not refused(await squad.gm.condition_add(target="Falke", name="Surprised"))
    first = await squad.gm.fight_next()
    await squad.gm.fight_next()
    assert [ping for post in squad.posts() if post.id > first.id for ping in post.pings] == [squad.ana.id]
    assert (squad.hp("Falke"), conditions(squad, "Falke")) == (33, {})
    await squad.gm.undo()
    assert (squad.hp("Falke"), list(conditions(squad, "Falke"))) == (34, ["Surprised"])


async def test_surprise_dodges_no_death_save_even_if_everyone_is_surprised(squad):
    await squad.gm.gm_settings(confirm="off")
    await squad.gm.gm_set(target="Falke", hp=0)
    board = await squad.fight("Guard 1", "Falke")
    assert not refused(await squad.gm.condition_add(target="Guard 1, Falke", name="Surprised"))
    squad.roll(4)
    await squad.gm.fight_next()
    assert squad.stored("Falke", "failures") == 1 and "Round 2: Guard 1's turn" in board


async def test_an_owner_may_drop_a_stance_but_not_an_affliction(squad):
    for name in ("Half cover", "Full cover", "Crouched", "Prone", "Aiming", "Dodging", "Burning"):
        assert not refused(await squad.gm.condition_add(target="Falke", name=name))
        assert refused(await squad.ana.condition_remove(target="Falke", name=name))
        await squad.sam.condition_remove(target="Falke", name=name)
        assert not conditions(squad, "Falke"), name
    for name in ("Suppressed", "Surprised", "Stunned"):
        assert not refused(await squad.gm.condition_add(target="Falke", name=name))
        assert (await squad.sam.condition_remove(target="Falke", name=name)).refuses("GM")


@pytest.mark.parametrize("command", ["fight_end", "rest_short", "rest_long"])
async def test_stances_end_with_the_fight_and_with_any_rest(squad, command):
    if command == "fight_end":
        await squad.fight("Falke")
    for name in ("Half cover", "Crouched", "Prone", "Aiming", "Dodging", "Suppressed", "Surprised", "Poisoned"):
        assert not refused(await squad.gm.condition_add(target="Falke", name=name))
    await getattr(squad.gm, command)()
    assert list(conditions(squad, "Falke")) == ["Poisoned"]
    await squad.gm.undo()
    assert len(conditions(squad, "Falke")) == 8


@pytest.mark.parametrize(("own", "other"), [("Falke", "Doc"), ("Bob", "Mira")])
async def test_a_condition_gained_on_ones_own_turn_lasts_through_the_next(squad, band, own, other):
    await squad.fight(own, other)
    await squad.gm.fight_next()
    for name in (own, other):
        await squad.gm.condition_add(target=name, name="Hasted", rounds=1)
    await squad.restart()
    held = []
    for _ in range(3):
        await squad.gm.fight_next()
        held.append([name for name in (own, other) if conditions(squad, name)])
    assert held == [[own, other], [own], []]


async def test_stabilize_does_not_call_someone_who_is_knocked_out_conscious(squad):
    await squad.gm.condition_add(target="Falke", name="Unconscious")
    answer = await squad.ana.stabilize(target="Falke")
    assert answer.refuses("knocked out") and "conscious" not in answer


async def test_someone_paralyzed_cannot_spend_a_hit_die_by_resting(squad):
    await squad.gm.gm_set(target="Falke", hp=30)
    await squad.gm.condition_add(target="Falke", name="Paralyzed")
    with every_die(squad, 5):
        assert "Hit Die: d10" not in await squad.sam.rest_short(hit_dice=1)
