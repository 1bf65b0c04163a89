from tests.reading import refused, says, shows
from tests.simulator.shooting import arm, dealt, fire, give, loaded


async def test_a_blast_is_rolled_once_and_each_target_saves_for_half(range_):
    await arm(range_, "Frag", "2d8 Force + 2d8 Piercing", blast=True, magazine=2)
    for name in ("Mark 1", "Mark 2"):
        await range_.gm("character edit", target=name, dr=2, resist="piercing")
    await give(range_, "Mark 4", "Full cover")
    await fire(range_, 4, 5, 5, 6, 12, 13, 12, 8, target="Mark 1-4", weapon="Frag")
    assert [9999 - range_.hp(f"Mark {n}") for n in (1, 2, 3, 4)] == [12, 4, 20, 9]
    assert loaded(range_, "Frag") == 1
    assert refused(await range_.gm("weapon reload", target="Falke", name="Frag"))
    await range_.gm("weapon resupply", target="Falke")
    assert loaded(range_, "Frag") == 2


async def test_a_save_passes_on_its_dc_with_the_bonus_of_its_ability(range_):
    await range_.gm("character edit", target="Falke", con=14, wis=8)

    async def passes_from(face, ability, target="Falke"):
        failed = []
        for each in (face - 1, face):
            await dealt(range_, "save", each, target=target, ability=ability, dc=14)
            failed.append(says(range_.card, "fail"))
        return failed == [True, False]

    await dealt(range_, "save", 12, target="Falke", ability="dex", dc=14)
    assert shows(range_.card, 17)
    assert await passes_from(9, "dex") and await passes_from(12, "con") and await passes_from(15, "wis")
    await range_.gm("character edit", target="Mark 1", dex=14)
    assert await passes_from(12, "dex", "Mark 1")
    await range_.gm("character edit", target="Falke", dex_save=1, wis_save=7)
    assert await passes_from(13, "dex") and await passes_from(7, "wis")


async def test_damage_with_a_save_is_rolled_once_and_halved_for_each_who_passes(range_):
    await dealt(range_, "damage", 5, 6, 9, 13, 14, target="Falke, Mark 1-2", amount="2d6", save="dex", dc=14)
    assert [range_.hp(name) for name in ("Falke", "Mark 1", "Mark 2")] == [29, 9988, 9994]
    assert refused(await range_.gm("damage", target="Falke", amount="2d6", save="dex"))
