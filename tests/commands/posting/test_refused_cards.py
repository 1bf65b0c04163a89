"""No card is lost: ids do not clash, a list reaches everyone, and what Discord refuses is sent more plainly."""

import pytest

from rules.classic import healing
from tests.dice import every_die
from tests.reading import says
from tests.simulator.forms import fields, offered, submit
from tests.simulator.helpers import told_privately

INVALID_BODY = {"status": 400, "code": 50035}


def ids(card):
    return [control["custom_id"] for control in card.controls]


def refuse_replies(game, times):
    game.env.inject_error("POST", "/interactions/*", times=times, **INVALID_BODY)
    game.errors_expected += 1


async def test_two_casters_who_share_a_turn_each_have_their_own_button(casters):
    await casters.gm("gm settings", confirm="off")
    await casters.gm("character edit", target="Mira", field="spells", value="Moonbeam")
    await casters.gm("fight start")
    await casters.gm("fight join", target="Bandit 1", initiative=12)
    await casters.gm("fight join", target="Mira, Ivy", initiative=11, together=True)
    with every_die(casters, 3):
        await casters.ana("cast", spell="Moonbeam", target="Bandit 1")
        await casters.sam("cast", spell="Spirit Guardians", by="Ivy", target="Bandit 1")
    await casters.gm("fight next")
    turn = await casters.gm("fight next")
    assert len(set(ids(turn))) == len(ids(turn))
    for person, spell, title in ((casters.ana, "Moonbeam", "Mira"), (casters.sam, "Spirit Guardians", "Ivy")):
        form = await person.tap(turn, next(label for label in turn.labels if spell in label))
        assert form.modal["title"] == f"{title} uses {spell}"


async def test_one_of_a_group_can_jam_and_clear_it(armed):
    await armed.gm("gm settings", misfires="track")
    await armed.gm("fight next")
    armed.roll(1, 30)
    card = await armed.gm("attack", by="Guard 2", target="Falke")
    assert len(set(ids(card))) == len(ids(card)) and "Reload" in card.labels
    assert says(await armed.gm.tap(card, "Clear jam"), "Guard 2 clears AK")


async def test_a_refused_reply_comes_without_its_buttons_and_the_gm_is_told_once(squad):
    await squad.gm("gm settings", confirm="off")
    refuse_replies(squad, 1)
    card = await squad.sam("damage", target="Falke", amount="34")
    assert says(card, "Falke takes 34") and not card.controls and not card.private
    assert squad.hp("Falke") == 0
    assert told_privately(await squad.gm("squad"), f"refused the card of #{card.number}", "nothing needs doing")
    assert not told_privately(await squad.gm("squad"), "refused")


async def test_a_card_with_no_buttons_to_drop_comes_as_a_line_that_the_gm_can_still_confirm(range_):
    refuse_replies(range_, 1)
    with every_die(range_, 12):
        line = await range_.sam("attack", target="Mark 1")
    assert not line.message.embeds and line.text.startswith("#") and says(line, "Falke", "waits for the GM")
    await range_.gm.react(line)
    assert range_.hp("Mark 1") == 9999 - 11 and says(line, "confirmed by")


async def test_a_reply_refused_twice_comes_as_a_line(squad):
    refuse_replies(squad, 2)
    line = await squad.gm("damage", target="Falke", amount="34")
    assert not line.message.embeds and not line.private and says(line, "Falke takes 34")


async def test_a_private_reply_stays_private_however_plain_it_becomes(squad):
    refuse_replies(squad, 1)
    assert (await squad.gm("roll", dice="1", secret=True)).private


async def test_a_refused_prompt_is_posted_without_its_buttons(band):
    band.env.inject_error("POST", "/channels/*/messages", **INVALID_BODY)
    band.errors_expected = 1
    await band.gm("damage", target="Bob", amount="11")
    prompt = band.last
    assert says(prompt, "Lasting Wound for Bob") and not prompt.controls
    assert told_privately(await band.gm("squad"), f"refused the card of #{prompt.number}")


async def test_a_refused_edit_still_shows_that_the_roll_was_confirmed(squad):
    card = await squad.sam("damage", target="Falke", amount="5")
    squad.expire_tokens()
    squad.env.inject_error("PATCH", "/channels/*", **INVALID_BODY)
    squad.errors_expected = 1
    await squad.gm.react(card)
    assert "⏳" not in card and says(card, "Falke takes 5")


async def test_a_refused_form_says_that_nothing_has_changed(armed):
    refuse_replies(armed, 1)
    assert (await armed.sam.tap(armed.turn, "Attack")).refuses("nothing has changed")


@pytest.fixture
async def horde(casters):
    """It is Ivy's turn, in a fight with Tor and 30 Goblins."""
    await casters.gm("gm settings", confirm="off")
    await casters.gm("create hostile", name="Goblin", hp=50, count=25)
    await casters.gm("create hostile", name="Goblin", hp=50, count=5)
    await casters.fight("Ivy", "Tor")
    for goblins in ("Goblin 1-25", "Goblin 26-30"):
        await casters.gm("fight join", target=goblins, initiative=1)
    await casters.gm("damage", target="Tor", amount="20")
    casters.turn = await casters.gm("fight next")
    return casters


async def test_among_30_foes_the_cast_form_reaches_an_ally_and_any_foe(horde):
    before = horde.hp("Tor")
    with every_die(horde, 4):
        await submit(horde.sam, await horde.sam.tap(horde.turn, "Cast"), spell="Cure Wounds", target="Tor")
        form = await horde.sam.tap(horde.turn, "Cast")
        assert "Goblin 30" not in str(offered(form, "target"))
        await horde.sam.fill(form, spell="Sacred Flame", named="Goblin 30")
    assert (horde.hp("Tor"), horde.hp("Goblin 30")) == (before + 4 + 4 + 3, 50 - 8)


async def test_among_30_foes_the_attack_form_reaches_any_of_them(horde):
    turn = await horde.gm("fight next")
    with every_die(horde, 12):
        card = await horde.sam.fill(await horde.sam.tap(turn, "Attack"), weapon="Greataxe", named="Goblin 30")
    assert says(card, "Goblin 30") and horde.hp("Goblin 30") == 50 - 15


async def test_with_all_three_games_in_a_fight_the_boards_heal_form_lists_every_source(casters, monkeypatch):
    # The three games have 25 sources between them, which is all that one menu holds.
    monkeypatch.setitem(healing.LABELS, "one_more", "One more")
    await casters.gm("create operator", name="Falke", con=10)
    await casters.gm("create adventurer", name="Bob", hp=12)
    board = await casters.fight("Ivy", "Falke", "Bob")
    form = await casters.gm.tap(board, "Heal")
    menus = [field["options"] for id_, field in fields(form).items() if "options" in field and id_ != "picked"]
    listed = {option["value"] for menu in menus for option in menu}
    for name in ("Ivy", "Falke", "Bob"):
        assert set(await casters.gm.suggest("heal", "source", target=name)) <= listed
    assert max(map(len, menus)) <= 25
