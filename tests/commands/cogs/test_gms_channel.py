"""The GM rules on many rolls at once, and runs a fight from their own channel."""

import pytest

from tests.reading import refused, says
from tests.simulator.forms import submit
from tests.simulator.helpers import channel, intruder, next_round, private_channel, second_gm


@pytest.fixture
async def behind(armed):
    """`armed`, with a screen in a private channel."""
    armed.den = await private_channel(armed)
    await armed.gm("gm settings", screen=armed.den, confirm="all")
    (armed.screen,) = armed.posts(armed.den)
    return armed


async def test_an_action_typed_there_is_told_at_the_table_and_is_in_the_players_log(behind):
    reply = await behind.gm("attack", channel=behind.den, by="Guard 1", target="Falke")
    assert reply.private and says(reply, "Guard 1 hits Falke", f"<#{behind.channel.id}>")
    assert "Guard 1 hits Falke" in behind.last and "Guard 1 hits Falke" in await behind.sam("log")
    await behind.gm("undo", channel=behind.den)
    assert "Undone" in behind.last and behind.hp("Falke") == 34 and len(behind.posts(behind.den)) == 1


async def test_so_is_a_players_from_any_other_channel_and_it_is_ruled_on_at_the_table(behind):
    await behind.sam("damage", channel=await channel(behind, "chat"), target="Guard 1", amount="5")
    await behind.gm.react(behind.last)
    assert behind.hp("Guard 1") == 17


async def test_a_plain_roll_typed_there_stays_there(behind):
    newest = behind.last.id
    await behind.gm("roll", channel=behind.den, dice="d20")
    assert behind.last.id == newest


async def test_the_fights_commands_work_there(behind):
    await behind.gm("fight next", channel=behind.den)
    assert "Guard 1-3's turn" in behind.last and behind.last.pings == [behind.gm.id]
    await behind.gm("attack", channel=behind.den, target="Doc")
    assert "Guard 1 hits Doc" in behind.last
    await behind.gm("create hostile", channel=behind.den, name="Dog", hp=5)
    await behind.gm("fight join", channel=behind.den, target="Dog", initiative=1)
    assert "Dog joins" in behind.last
    assert (await behind.gm("fight show", channel=behind.den)).private
    await behind.gm("fight end", channel=behind.den)
    assert "Recap" in behind.last and not behind.query("SELECT 1 FROM fights")
    assert [post.id for post in behind.posts(behind.den)] == [behind.screen.id]


async def test_the_screens_buttons_play_a_turn_and_it_stays_the_only_message(behind):
    await behind.gm.tap(behind.screen, "End turn")
    assert "Guard 1-3's turn" in behind.last and "Guard 1-3's turn" in behind.screen
    await submit(behind.gm, await behind.gm.tap(behind.screen, "Attack"), behind.den)
    assert "Guard 1-3 attack" in behind.last and "26/34" in behind.screen
    assert [post.id for post in behind.posts(behind.den)] == [behind.screen.id]
    assert refused(await intruder(behind).tap(behind.screen, "Attack"))


async def test_with_two_fights_a_command_there_is_refused_and_each_has_a_button(behind):
    east = await channel(behind, "east")
    await behind.gm("create hostile", name="Dog", hp=5)
    await behind.gm("fight start", channel=east)
    await behind.gm("fight join", channel=east, target="Dog", initiative=1)
    assert (await behind.gm("fight next", channel=behind.den)).refuses("Several fights")
    await behind.gm.tap(behind.screen, "End turn: Falke")
    assert "Guard 1-3's turn" in behind.last


async def test_gm_view_has_end_turn_and_the_waiting_rolls(behind):
    roll = await behind.sam("damage", target="Guard 1", amount="5")
    view = await behind.gm.tap(await behind.gm("fight show"), "GM view")
    assert "would be 17/20" in view and "End turn" in view.buttons
    await behind.gm.tap(view, f"Confirm #{roll.number}")
    assert says(view, "Guard 1 17/20", "is applied") and "End turn" in view.buttons


@pytest.mark.parametrize("where", ["inbox", "screen"])
async def test_confirm_all_rules_on_every_page_in_order(behind, where):
    await behind.gm("gm set", target="Doc", hp=20)
    await behind.ana("heal", target="Doc", amount="10")
    for _ in range(6):
        await behind.ana("damage", target="Doc", amount="1")
    card = await behind.gm("gm inbox") if where == "inbox" else behind.screen
    await behind.gm.tap(card, "Confirm all")
    assert behind.hp("Doc") == 16 and "Nothing is waiting" in card and "confirmed by Kit" in behind.last


async def test_confirm_all_leaves_a_later_roll_and_one_that_would_kill_a_player_character(behind):
    await behind.sam("damage", target="Guard 1", amount="5")
    fatal = await behind.sam("damage", target="Doc", amount="99")
    inbox = await behind.gm("gm inbox")
    later = await behind.sam("damage", target="Guard 2", amount="5")
    await behind.gm.tap(inbox, "Confirm all")
    assert (behind.hp("Guard 1"), behind.hp("Doc"), behind.hp("Guard 2")) == (17, 22, 20)
    assert says(inbox, "1 roll confirmed", f"kill a player character: #{fatal.number}") and "Waiting" in later


async def test_reinforcements_are_one_command_and_one_undo(behind):
    await behind.gm("create hostile", name="Dog", hp=5, count=2)
    await behind.gm("encounter save", name="Kennel", target="Dog 1-2")
    before = behind.sheets()
    card = await behind.gm("encounter load", name="Kennel")
    assert says(card, "Initiative for Dog 1 and Dog 2") and card.posted_apart and "Dog 1" in behind.screen
    await behind.gm("undo")
    assert behind.sheets() == before and "Dog" not in behind.screen and "Undone" in card
    await behind.gm("encounter load", name="Kennel", join=False)
    assert "Dog 1" in behind.sheets() and "Dog" not in behind.screen


async def test_the_tip_does_not_offer_a_screen_to_a_gm_who_has_one(squad):
    await squad.gm("weapon add", target="party, Guard 1-3", name="M4", damage="1d6")
    await squad.gm("encounter save", name="Gate", target="Guard 3")
    await squad.gm("gm settings", screen=await private_channel(squad))
    (tip,) = (await squad.gm("fight start")).followups
    assert "from your screen's channel" in tip


@pytest.fixture
async def dust(squad):
    """Lee runs a second campaign, Dust, with a Camel, and keeps its screen in the den."""
    squad.lee, squad.east, squad.den = second_gm(squad), await channel(squad, "east"), await private_channel(squad)
    await squad.lee("campaign create", channel=squad.east, name="Dust")
    await squad.lee("create hostile", channel=squad.east, name="Camel", hp=30)
    await squad.lee("gm settings", channel=squad.east, screen=squad.den)
    return squad


async def test_a_screens_channel_belongs_to_its_campaign_and_says_so(dust):
    assert "The screen of Dust" in dust.posts(dust.den)[0]
    assert list(await dust.lee.suggest("damage", "target", "Cam", dust.den)) == ["Camel"]
    await dust.lee("damage", channel=dust.den, target="Camel", amount="4")
    assert dust.hp("Camel") == 26
    assert "the campaign Dust's 1 character" in await dust.lee("gm erase", channel=dust.den)


async def test_a_channel_with_two_screens_asks_a_gm_of_both_and_nobody_else(dust):
    await dust.gm("gm settings", screen=dust.den)
    await dust.gm("damage", channel=dust.den, target="Falke", amount="1")
    assert dust.hp("Falke") == 33

    question = await dust.lee("damage", channel=dust.den, target="Camel", amount="4")
    assert says(question, "Which is that for", "Main", "Dust") and dust.hp("Camel") == 30
    await dust.lee.pick(question, "1")
    assert dust.hp("Camel") == 26
    assert (await dust.lee.pick(question, "1")).refuses("has been answered") and dust.hp("Camel") == 26


async def test_undo_at_the_screen_takes_back_the_end_of_the_fight(behind):
    await behind.gm("create hostile", channel=behind.den, name="Dog", hp=5)
    await behind.gm("fight end", channel=behind.den)
    reply = await behind.gm("undo", channel=behind.den)
    assert "Dog" in behind.sheets() and behind.query("SELECT 1 FROM fights"), reply


async def test_the_end_of_a_fight_undone_by_number_at_the_screen_is_told_at_the_table(behind):
    end = await behind.gm("fight end", channel=behind.den)
    newest = behind.last.id
    await behind.gm("undo", channel=behind.den, entry=end.number)
    assert behind.last.id != newest and len(behind.posts(behind.den)) == 1


async def test_recap_at_the_screen_after_the_fight(behind):
    await behind.gm("fight end", channel=behind.den)
    assert not refused(reply := await behind.gm("recap", channel=behind.den)), reply


async def test_fight_start_at_the_screen_does_not_open_a_second_fight_there(behind):
    await behind.gm("fight start", channel=behind.den)
    assert len(behind.query("SELECT 1 FROM fights")) == 1


async def test_the_screen_can_go_on_past_a_hold(behind):
    await behind.gm("gm set", target="Falke", hp=0)
    await next_round(behind)
    await behind.sam("deathsave")
    await behind.ana("heal", target="Falke", amount="3")
    for _ in range(3):
        await behind.gm.tap(behind.screen, "End turn")
    assert "Go on regardless" in behind.last.buttons
    assert "Go on regardless" in behind.screen.buttons


async def test_reinforcements_that_would_not_fit_are_loaded_without_joining(behind, monkeypatch):
    monkeypatch.setattr("rules.core.limits.COMBATANTS", 5)
    await behind.gm("create hostile", name="Dog", hp=5)
    await behind.gm("encounter save", name="Kennel", target="Dog")
    assert "have not joined" in await behind.gm("encounter load", name="Kennel") and "Dog" in behind.sheets()
