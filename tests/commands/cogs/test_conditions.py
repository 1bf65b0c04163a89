import pytest

from tests.reading import refused, says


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


async def test_conditions_can_be_added_by_anyone_and_ended_only_by_the_gm(squad):
    await squad.ana("condition add", target="Falke", name="Pinned down")
    assert (await squad.sam("condition add", target="Falke", name="pinned down", rounds=1)).refuses("already")
    assert list(await squad.gm.suggest("condition remove", "name", target="Falke")) == ["Pinned down"]
    assert "is no longer Pinned down" in await squad.gm("condition remove", target="Falke", name="pinned down")
    assert squad.stored("Falke", "conditions") == []
