import pytest

from tests.reading import refused


async def test_someone_who_dies_as_their_turn_starts_gets_no_deadline_and_is_not_told_to_play(squad):
    await squad.gm("gm settings", turn_hours=4)
    await squad.gm("gm set", target="Falke", hp=0, failures=2, bleed="bleed")
    board = await squad.fight("Falke", "Doc")
    turn = await squad.gm("fight next")
    assert "Falke is dead" in turn and "turn passes" not in turn and "turn passes" not in board
    assert "Falke's turn" not in await squad.sam("help") and "It is Falke's turn" not in await squad.sam("catchup")
    await squad.hours(2)
    assert squad.last.pings == [squad.gm.id]
    assert not refused(await squad.gm("fight next"))


@pytest.fixture
async def turn(squad):
    await squad.fight("Falke", "Doc", "Guard 1")
    return await squad.gm("fight next")


@pytest.mark.parametrize(
    ("command", "options", "then"),
    [
        ("fight remove", {"target": "Doc"}, "Guard 1"),
        ("character delete", {"target": "Doc"}, "Guard 1"),
        ("damage", {"target": "Doc", "amount": "99"}, "Guard 1"),
        ("fight join", {"target": "Doc", "initiative": 1}, "Guard 1"),
        ("fight join", {"target": "Guard 2", "initiative": 11}, "Guard 2"),
        ("character edit", {"target": "Doc", "name": "Medic"}, "Medic"),
    ],
)
async def test_next_up_follows_a_change_and_its_undoing(squad, turn, command, options, then):
    await squad.gm("character edit", target="Guard 2", initiative=5)
    await squad.gm(command, **options)
    assert f"Next up: {then}" in turn
    await squad.gm("undo")
    assert "Next up: Doc" in turn


async def test_the_turn_card_follows_a_new_name(squad, turn):
    await squad.gm("character edit", target="Falke", name="Hawk")
    assert "Hawk's turn" in turn and "Falke" not in turn


async def test_the_turn_card_follows_a_new_player(squad, turn):
    await squad.gm("character edit", target="Falke", player=squad.ana.actor)
    assert f"<@{squad.ana.id}>" in turn and f"<@{squad.sam.id}>" not in turn
    assert "Doc's turn" in await squad.ana.tap(turn, "End turn")


@pytest.mark.parametrize("command", ["fight next", "fight end"])
async def test_an_old_reminder_loses_its_deadline_and_button(squad, turn, command):
    await squad.gm("gm settings", turn_hours=2)
    await squad.hours(1)
    reminder = squad.last
    assert "<t:" in reminder and reminder.buttons == ["End turn"]
    await squad.restart()
    await squad.gm(command)
    assert "<t:" not in reminder and reminder.buttons == [] and turn.buttons == ["End turn"]


async def test_a_reminder_loses_its_deadline_when_the_clock_is_paused(squad, turn):
    await squad.gm("gm settings", turn_hours=2)
    await squad.hours(1)
    reminder = squad.last
    await squad.gm("fight pause")
    assert "<t:" not in reminder
