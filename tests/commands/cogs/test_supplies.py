import pytest

from tests.reading import refused
from tests.simulator.helpers import export_and_import, exported
from tests.simulator.shooting import arm, fire, loaded


async def test_reloading_takes_the_fullest_spare_and_only_a_resupply_refills(range_):
    await arm(range_, "M4", magazine=5, spares=1)

    async def reload():
        await range_.gm("weapon reload", target="Falke", name="M4")
        return loaded(range_, "M4")

    await fire(range_, 2, weapon="M4", mode="burst")
    assert await reload() == 5
    await fire(range_, 2, 2, weapon="M4", mode="auto")
    assert (loaded(range_, "M4"), await reload()) == (1, 2)
    assert await fire(range_, 19, 4, 4, weapon="M4", mode="burst") == 11
    assert (await range_.gm("attack", target="Mark 1", by="Falke", weapon="M4")).refuses("/weapon reload")
    assert await reload() == 1
    await fire(range_, 2, weapon="M4")
    await range_.gm("rest long")
    assert refused(await range_.gm("weapon reload", target="Falke", name="M4")) and loaded(range_, "M4") == 0
    await range_.gm("weapon resupply", target="Falke")
    await fire(range_, 2, weapon="M4")
    assert (loaded(range_, "M4"), await reload()) == (4, 5)


async def test_the_weapon_is_the_last_used_or_else_the_first(range_):
    await arm(range_, "Pistol", damage_bonus=0)
    assert await fire(range_, 10, 4) == 7
    await fire(range_, 2, weapon="pistol")
    await range_.restart()
    assert await fire(range_, 10, 4) == 4
    assert set(await range_.sam.suggest("attack", "weapon")) == {"Rifle", "Pistol"}
    await range_.gm("weapon remove", target="Falke", name="Pistol")
    assert await fire(range_, 10, 4) == 7


@pytest.mark.parametrize("name", ["Falke", "Bob"])
async def test_a_counter_is_spent_and_refilled_by_its_kind_of_rest(squad, band, name):
    def left():
        return [counter["left"] for counter in squad.stored(name, "counters")]

    for refill in ("short", "long", "never"):
        await squad.gm("counter set", target=name, name=f"{refill} uses", max=3, refill=refill)
        await squad.gm("counter use", target=name, name=f"{refill} uses", count=2)
    assert refused(await squad.gm("counter use", target=name, name="short uses", count=2))
    assert (await squad.ana("counter use", target=name, name="short uses")).refuses("not your character")
    await squad.gm("rest sleepless")
    assert left() == [1, 1, 1]
    await squad.gm("rest short")
    assert left() == [3, 1, 1]
    await squad.gm("counter use", target=name, name="SHORT USES")
    assert left() == [2, 1, 1] and "never uses" in await squad.sam("sheet", target=name)
    await squad.gm("rest long")
    assert left() == [3, 3, 1]
    await squad.gm("counter remove", target=name, name="long uses")
    assert left() == [3, 1]


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_weapons_and_counters_come_back_from_an_export(range_, format_):
    await arm(range_, "=M4", "2d4+1 acid + 1d4 force", magazine=5, spares=1, to_hit=0, misfire=2, crit=19)
    await arm(range_, "Frag", "2d8 force", blast=True, magazine=2)
    await range_.gm("character edit", target="Falke", ac=15, dex_save=0, dr_types="piercing slashing")
    await range_.gm("counter set", target="Falke", name="Action Surge", max=2, refill="short")
    await range_.gm("counter use", target="Falke", name="Action Surge")
    await fire(range_, 3, weapon="=M4", mode="burst")
    await range_.gm("weapon reload", target="Falke", name="=M4")
    await fire(range_, 2, 3, weapon="=M4", mode="auto")
    before = await exported(range_)
    await export_and_import(range_, format_)
    assert await exported(range_) == before and before["Falke"]["weapons"][1]["loaded"] == 1
    assert before["Falke"]["counters"] == [{"name": "Action Surge", "max": 2, "left": 1, "refill": "short"}]
    await range_.gm("weapon reload", target="Falke", name="=M4")
    assert loaded(range_, "=M4") == 2
