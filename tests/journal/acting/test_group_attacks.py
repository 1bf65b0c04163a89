"""Several characters attack as one."""

import pytest

from tests.dice import every_die
from tests.reading import refused


@pytest.fixture
async def guards(squad):
    """It is the turn of Guard 1 to 3, each of whom hits for 4."""
    await squad.gm.gm_settings(confirm="off")
    await squad.gm.weapon_add(target="Guard 1-3", name="AK", damage="1d4", magazine=30)
    await squad.fight("Falke")
    await squad.gm.fight_join(target="Guard 1-3", initiative=11, together=True)
    await squad.gm.fight_join(target="Doc", initiative=10)
    await squad.gm.fight_next()
    await squad.sam.fight_next()
    with every_die(squad, 12):
        yield squad


def rounds(game):
    return [game.stored(f"Guard {n}", "weapons")[0]["loaded"] for n in (1, 2, 3)]


async def test_nobody_fires_on_someone_whom_the_group_has_just_downed(guards):
    await guards.gm.gm_set(target="Doc", hp=3)
    card = await guards.gm.attack(by="Guard 1-3", target="Doc", weapon="AK")
    assert guards.stored("Doc", "state", "failures") == ("dying", 0) and rounds(guards) == [29, 30, 30]
    assert "Nobody was left standing for Guard 2-3" in card


async def test_a_fix_moves_it_or_changes_each_hit_with_the_same_dice(guards):
    card = await guards.gm.attack(by="Guard 1-3", target="Falke")
    await guards.restart()
    with every_die(guards, 1):
        await guards.gm.tap(await guards.gm.fix(entry=card.number, target="Doc"), "Apply")
        assert (guards.hp("Falke"), guards.hp("Doc")) == (34, 10)
        await guards.gm.tap(await guards.gm.fix(entry=card.number, amount="1"), "Apply")
    assert (guards.hp("Doc"), rounds(guards)) == (19, [29, 29, 29])


async def test_a_hidden_member_is_revealed_by_attacking(guards):
    await guards.gm.character_hide(target="Guard 3")
    assert "Guard 3 is revealed" in await guards.gm.attack(by="Guard 2-3", target="Falke")
    assert not guards.query("SELECT 1 FROM characters WHERE unseen")


async def test_a_fix_cannot_make_one_of_a_group_shoot_himself(guards):
    card = await guards.gm.attack(by="Guard 1-3", target="Falke")
    assert refused(await guards.gm.fix(entry=card.number, target="Guard 2"))
