import pytest


@pytest.mark.parametrize("command", ["fight_end", "rest_long"])
async def test_an_open_wound_prompt_is_warned_of(band, command):
    if command == "fight_end":
        await band.fight("Bob", "Wolf")
    await band.gm.damage(target="Bob", amount="11")
    card = await getattr(band.gm, command)()
    assert any("Bob" in line and "wound" in line.lower() for line in card.text.splitlines()), card
