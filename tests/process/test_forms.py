"""The board's forms and menus on a phone, which remembers more than the bot sends."""

import pytest

from rules.classic.spells import tables
from tests.loopback.messages import PRIVATE, controls
from tests.loopback.payloads import GM
from tests.loopback.phone import MENU, Phone, fields
from tests.loopback.process import until
from tests.process.scenes import fight

GUARDS = ["Guard 1", "Guard 2", "Guard 3"]


@pytest.fixture
async def board(discord, bot):
    """Guard 1 and 2 are in the fight, and Guard 3 is not. Each has 20 HP."""
    await discord.slash("create hostile", name="Guard", hp=20, count=3)
    return await fight(discord, bot, *GUARDS[:2])


@pytest.fixture
def phone(discord):
    return Phone(discord)


def hp(bot):
    return [bot.sheet(name)["hp"] for name in GUARDS]


def released(discord, control, flags=0):
    return discord.leave({"components": [{"type": 1, "components": [control]}], "flags": flags})


def released_menu(discord):
    options = [{"label": name, "value": name} for name in GUARDS[:2]]
    return released(discord, {"type": MENU, "custom_id": "ask-damage", "options": options, "max_values": 2}, PRIVATE)


def latest_menu(discord):
    menus = [m for m in discord.private(GM) if any(item["type"] == MENU for item in controls(m))]
    return menus[-1] if menus else None


async def hit(phone, shown, name, amount):
    """From a form, or from a menu that leads to one."""
    if shown.get("callback") == 9:
        return await phone.fill(shown, picked=[name], amount=amount)
    return await phone.fill(await phone.pick(shown, name), amount=amount)


@pytest.mark.parametrize(("button", "after"), [("Damage", [7, 5, 8]), ("Heal", [13, 15, 12])])
async def test_the_boards_form_is_current_each_time_it_is_opened(discord, bot, board, phone, button, after):
    await discord.slash("damage", target="Guard 1-3", amount="10")
    form = await phone.tap(board, button)
    assert form.get("callback") == 9 and not fields(form)["target"]["required"]
    await phone.fill(form, picked=GUARDS[:2], amount="3")
    await discord.slash("fight join", target="Guard 3", initiative=1)
    await phone.fill(await phone.tap(board, button), picked=GUARDS[1:], amount="2")
    assert hp(bot) == after


async def test_a_second_form_from_a_menu_hits_the_second_target(discord, bot, board, phone):
    await hit(phone, released_menu(discord), "Guard 1", "3")
    await hit(phone, released_menu(discord), "Guard 2", "5")
    assert hp(bot) == [17, 15, 20]


async def test_a_released_board_and_a_form_that_was_open_through_the_upgrade_still_work(discord, bot, board, phone):
    old = released(discord, {"type": 2, "style": 4, "label": "Damage", "custom_id": "pick-damage:0"})
    await hit(phone, await phone.tap(old, "Damage"), "Guard 1", "3")
    boxes = [{"type": 4, "custom_id": id_, "required": False} for id_ in ("amount", "flags", "target")]
    form = {"custom_id": "damage", "components": [{"type": 18, "component": box} for box in boxes]}
    await phone.fill(form | {"from": released_menu(discord)}, amount="8", flags="half", target="Guard 2")
    assert hp(bot) == [17, 16, 20]


async def test_the_same_enemy_can_be_hit_twice_from_one_menu(discord, bot, board, phone):
    await hit(phone, released_menu(discord), "Guard 1", "3")
    await until(lambda: not (menu := latest_menu(discord)) or not phone.ticked(menu))
    await hit(phone, latest_menu(discord) or await phone.tap(board, "Damage"), "Guard 1", "5")
    assert hp(bot) == [12, 20, 20]


async def test_the_join_menu_does_not_keep_its_last_choice_ticked(discord, bot, board, phone):
    await phone.pick(await phone.tap(board, "Join"), "Guard 3")
    await until(lambda: discord.posts("Guard 3 joins"))
    await until(lambda: not (menu := latest_menu(discord)) or not phone.ticked(menu))


async def test_a_spell_can_be_picked_again_after_its_form_was_cancelled(discord, bot, phone):
    spells = [spell.name for spell in tables.of("2024").values() if spell.level == 1][:30]
    await discord.slash("create hero", name="Mira", spells=", ".join(spells), **{"class": "Wizard 5"})
    await fight(discord, bot, "Mira", "Falke")
    menu = await phone.tap(await discord.slash("fight next"), "Cast")
    for _ in range(2):
        form = await phone.pick(menu, "Bless")
        assert form["title"] == "Mira casts"
        await until(lambda: not phone.ticked(menu), seconds=10)
