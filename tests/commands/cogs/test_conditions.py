import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says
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


@pytest.mark.parametrize(("own", "other"), [("Falke", "Doc"), ("Bob", "Mira")])
async def test_a_condition_gained_on_ones_own_turn_lasts_through_the_next(squad, band, own, other):
    await squad.fight(own, other)
    await squad.gm("fight next")
    for name in (own, other):
        await squad.gm("condition add", target=name, name="Hasted", rounds=1)
    await squad.restart()
    held = []
    for _ in range(3):
        await squad.gm("fight next")
        held.append([name for name in (own, other) if conditions(squad, name)])
    assert held == [[own, other], [own], []]


@pytest.mark.parametrize("state", ["Unconscious", "Paralyzed", "Stunned"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("heal", {"target": "Falke", "source": "second_wind"}),
        ("heal", {"target": "Guard 1", "source": "ifak"}),
        ("stabilize", {"target": "Doc"}),
        ("treat", {"target": "Mira"}),
        ("attack", {"target": "Guard 1"}),
        ("weapon reload", {}),
        ("counter use", {"name": "Surge"}),
        ("condition add", {"target": "Falke", "name": "Dodging"}),
        ("condition remove", {"target": "Falke", "name": "Prone"}),
    ],
)
async def test_whoever_cannot_act_cannot_do_anything(game, state, command, options):
    weapon = {"name": "M4", "damage": "1d4", "magazine": 5, "loaded": 1}
    falke = {"name": "Falke", "rules": "triage", "hp": 20, "max_hp": 34, "player": f"<@{game.sam.id}>"}
    falke |= {"weapons": [weapon], "counters": [{"name": "Surge", "max": 1, "left": 1}]}
    await game.bring_in(
        falke | {"conditions": [{"name": state}, {"name": "Prone"}]},
        {"name": "Doc", "rules": "triage", "hp": 0, "max_hp": 9, "state": "dying"},
        {"name": "Guard 1", "rules": "triage", "hostile": True, "hp": 8, "max_hp": 9},
        {"name": "Mira", "rules": "wounds", "hp": 5, "max_hp": 9},
    )
    answer = await game.sam(command, **options)
    assert refused(answer) and says(answer, f"Falke is {state} and cannot")


async def test_stabilize_does_not_call_someone_who_is_knocked_out_conscious(squad):
    await squad.gm("condition add", target="Falke", name="Unconscious")
    answer = await squad.ana("stabilize", target="Falke")
    assert answer.refuses("knocked out") and "conscious" not in answer


async def test_someone_paralyzed_cannot_spend_a_hit_die_by_resting(squad):
    await squad.gm("gm set", target="Falke", hp=30)
    await squad.gm("condition add", target="Falke", name="Paralyzed")
    with every_die(squad, 5):
        assert "Hit Die: d10" not in await squad.sam("rest short", hit_dice=1)


async def test_conditions_can_be_added_by_anyone_and_ended_only_by_the_gm(squad):
    await squad.ana("condition add", target="Falke", name="Pinned down")
    assert (await squad.sam("condition add", target="Falke", name="pinned down", rounds=1)).refuses("already")
    assert list(await squad.gm.suggest("condition remove", "name", target="Falke")) == ["Pinned down"]
    assert "is no longer Pinned down" in await squad.gm("condition remove", target="Falke", name="pinned down")
    assert squad.stored("Falke", "conditions") == []
