import pytest

from tests.dice import every_die
from tests.reading import refused, says
from tests.rules.shooting import TABLE
from tests.simulator.helpers import export_and_import, exported, paste, workbook
from tests.simulator.shooting import arm, fire


async def test_a_stat_blocks_damage_has_its_bonus_in_it_already(range_):
    await arm(range_, "Axe", "11 (2d6 + 4) slashing")
    assert await fire(range_, 15, 3, 3, weapon="Axe") == 10
    await arm(range_, "Axe", "11 (2d6 + 4) slashing", damage_bonus=1)
    assert await fire(range_, 15, 3, 3, weapon="Axe") == 11


async def test_a_pasted_knife_has_no_modes_and_a_typed_weapon_has_them_all(range_):
    rows = "Weapon\tDamage\tMisfire/Crit\tProperties\nCombat Knife\t1d6\t-/20\tLight, Finesse"
    await range_.gm("gm import", file=("weapons.txt", rows.encode()))
    await range_.gm("weapon add", target="Falke", name="Combat Knife")
    assert refused(await range_.sam("attack", target="Mark 1", weapon="Combat Knife", mode="burst"))
    with every_die(range_, 2):
        assert not refused(await range_.sam("attack", target="Mark 1", weapon="Rifle", mode="burst"))


async def test_a_pasted_table_arms_a_party_with_one_command_each(game):
    card = await paste(game, TABLE)
    assert says(card, "3 weapons", "Left out", "Smoke can")
    options = {"level": 5, "con": 14, "dex": 16, "designation": "Marksman", "weapons": "Long rifle, stick"}
    assert "Long rifle 5/5" in await game.sam("create operator", name="Falke", **options)
    await game.gm("create hostile", name="Guard", hp=99)
    with every_die(game, 10):
        for _ in range(2):
            assert "hits Guard for 25" in await game.sam("attack", target="Guard")
        assert (await game.sam("attack", target="Guard")).refuses("already waiting")
    assert (await game.ana("create operator", name="Doc", con=9, weapons="Laser")).refuses("no one weapon named")
    assert list(await game.sam.suggest("weapon add", "name", "pat")) == ["Patrol rifle"]
    await game.gm("weapon add", name="patrol", target="Guard", spares=1)
    await export_and_import(game, "json")
    assert "Patrol rifle" in await game.gm("encounter list") and game.stored("Falke", "designation") == "Marksman"
    assert game.stored("Guard", "weapons")[0]["pouch"] == [20]


@pytest.mark.parametrize("name", ["arms.md", "arms.txt", "arms.csv", "arms.xlsx"])
async def test_a_weapon_table_comes_as_a_file_too(game, name):
    rows = [["Weapon", "Damage", "Misfire/Crit", "Properties"], ["Sidearm", "2d6", "1/20", "1H, CQC, Ammo 15"]]
    text = {"md": "|{}|{}|{}|{}|", "txt": "{}\t{}\t{}\t{}", "csv": '{};{};{};"{}"'}.get(name[5:], "")
    data = "\n".join(text.format(*row) for row in rows).encode() if text else workbook(rows)
    assert "1 weapon" in await game.gm("gm import", file=(name, data))


async def test_a_jam_is_cleared_by_a_button(armed):
    await armed.gm("gm settings", misfires="track")
    armed.roll(1, 30)
    card = await armed.sam("attack", target="Guard 1")
    assert (await armed.sam("attack", target="Guard 1")).refuses("jammed")
    assert "clears M4" in await armed.sam.tap(card, "Clear jam")


async def test_weapon_edit_serves_heroes_and_monsters(party):
    await party.gm("create monster", kind="Giant Spider")
    await party.gm("weapon edit", target="Tor", name="longsword", properties="two-handed")
    await party.gm("weapon edit", target="Giant Spider", name="Bite", to_hit=9)
    sheets = await exported(party)
    assert sheets["Tor"]["weapons"][0]["damage"] == "1d10+3 slashing"
    assert sheets["Giant Spider"]["weapons"][0] == {
        "name": "Bite",
        "damage": "1d8+3 piercing + 2d6 poison",
        "to_hit": 9,
    }
    assert (await party.sam("weapon edit", name="Longsword")).refuses("at least one")
