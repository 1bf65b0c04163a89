from tests.reading import says


async def test_the_sheet_has_the_new_editions_numbers_at_once(party):
    assert says(await party.sam("sheet"), "Second Wind 2/2")
    await party.gm("gm settings", edition="2014")
    assert says(await party.sam("sheet"), "Second Wind 1/1")


async def test_aid_is_on_the_sheet_the_board_and_its_own_card_and_on_no_other(casters):
    assert "Aid" in (await casters.gm("cast", by="Ivy", spell="Aid", target="Tor")).message.embeds[0].description
    board = await casters.fight("Tor", "Bandit 1")
    turn = await casters.gm("fight next")
    blow = await casters.gm("damage", target="Tor", amount="1")
    assert "Aid" in board and "Aid" in await casters.sam("sheet", target="Tor")
    assert "Aid" not in turn and "Aid" not in blow


async def test_a_weapon_shows_one_bonus_to_damage_and_the_bonus_to_hit_that_it_rolls(range_):
    await range_.gm("weapon add", target="Falke", name="Long", damage="2d10+2", properties="Accurate +1")
    assert says(await range_.sam("sheet"), "+6 to hit", "2d10+5")
    range_.roll(12, 1, 1)
    assert says(await range_.sam("attack", target="Mark 1", weapon="Long"), "+ 6 = 18", "2d10+5 (1, 1) = 7")
