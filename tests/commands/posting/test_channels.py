"""Missing permissions, deleted cards and channels, and sleeping threads."""

import discord
import pytest
import simcord
from simcord.backend.models.channel import Overwrite, OverwriteType

from bot.access.permissions import NEEDED


def without(game, *names):
    denied = discord.PermissionOverwrite(**dict.fromkeys(names, False))
    allowed = discord.PermissionOverwrite(**dict.fromkeys(names, True))
    people = {person.actor: allowed for person in (game.gm, game.sam, game.ana)}
    return game.guild.create_text_channel("strict", overwrites={game.guild.default_role: denied, **people})


def edits(game):
    return sum(request.method == "PATCH" and "/channels/" in request.path for request in game.env.http_requests)


@pytest.mark.parametrize("permission", NEEDED)
async def test_play_goes_on_without_each_permission_and_the_gm_is_told(band, permission):
    channel = without(band, permission)
    if permission == "send_messages_in_threads":
        thread = band.env.backend.create_thread(channel.id, "ambush", band.gm.id)
        channel = simcord.ChannelHandle(band.env, band.guild, thread)
    await band.env.settle()
    first = await band.gm("fight start", channel=channel)
    assert NEEDED[permission] in first.followups[0] and first.followups[0].private
    assert NEEDED[permission] in await band.gm("gm settings", channel=channel)
    await band.gm("fight join", channel=channel, target="Bob", initiative=1)
    card = await band.sam("damage", channel=channel, target="Mira", amount="2")
    await (band.gm.tap(card, "Confirm") if card.buttons else band.gm.react(card))
    assert band.hp("Mira") == 8 and "confirmed by Kit" in card
    await band.gm("damage", channel=channel, target="Bob", amount="11")
    await band.gm("fight end", channel=channel)
    posts = band.posts(channel)
    assert [sum(words in post for post in posts) for words in ("Lasting Wound for Bob", "Closest call")] == [1, 1]


async def test_a_failed_reaction_gives_the_card_buttons(squad):
    squad.env.inject_error("PUT", "*/reactions/*", status=403, code=50013)
    card = await squad.sam("damage", target="Doc", amount="2")
    assert (await squad.sam.tap(card, "Confirm")).refuses("Only a GM")
    await squad.gm.tap(card, "Reject")
    assert "rejected by Kit" in card


async def test_a_deleted_board_comes_back_and_a_deleted_old_card_does_not(squad):
    board = await squad.fight("Falke")
    hit = await squad.gm("damage", target="Falke", amount="1")
    for card in (board, hit):
        squad.env.backend.delete_message(squad.channel.id, card.id)
    await squad.gm("undo")
    assert "Falke 34/34" in squad.last and "⚔️" in squad.last
    assert (
        hit.id not in [post.id for post in squad.posts()]
        and squad.query("SELECT 1 FROM entries WHERE revision > shown") == []
    )


async def test_a_deleted_card_stays_deleted_however_often_it_changes(squad):
    hit = await squad.gm("damage", target="Falke", amount="1")
    number = hit.number
    squad.env.backend.delete_message(squad.channel.id, hit.id)
    await squad.gm.tap(await squad.gm("fix", entry=number, amount="2"), "Apply")
    await squad.gm("undo")
    assert squad.hp("Falke") == 33 and number not in [post.number for post in squad.posts()]


async def test_a_deleted_card_comes_back_once_its_roll_waits_again(squad):
    await squad.gm("create hostile", name="Mook", hp=5)
    shot = await squad.sam("damage", target="Mook", amount="1")
    number = shot.number
    squad.env.backend.delete_message(squad.channel.id, shot.id)
    await squad.gm("damage", target="Mook", amount="9")
    assert number not in [post.number for post in squad.posts()]
    await squad.gm("undo")
    assert squad.last.number == number and "Waiting" in squad.last and len(squad.last.reactions) == 2


async def test_a_deleted_channel_frees_its_fighters_and_the_gm_is_told(squad):
    doomed = squad.guild.create_text_channel("doomed")
    await squad.gm("fight start", channel=doomed)
    await squad.gm("fight join", channel=doomed, target="Falke", initiative=1)
    squad.env.backend.delete_channel(doomed.id)
    await squad.env.settle()
    card = await squad.gm("rest long", target="Falke")
    assert "takes a long rest" in card and "was deleted" in card.followups[0]


@pytest.mark.parametrize(
    ("status", "code", "advice"), [(400, 50083, "archived"), (403, 160005, "locked"), (403, 50001, "refused")]
)
async def test_a_refused_edit_is_not_retried_until_someone_acts_there(squad, status, code, advice):
    board = await squad.fight("Falke")
    squad.expire_tokens()
    squad.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    before = edits(squad)
    await squad.gm("damage", target="Falke", amount="4")
    await squad.hours(5)
    assert edits(squad) == before + 1 and "34/34" in board
    assert advice in (await squad.gm("sheet", target="Doc")).followups[0]
    assert "30/34" in board


async def test_an_outage_of_discords_is_retried_with_growing_pauses(squad):
    board = await squad.fight("Falke")
    squad.fail_edits(times=3)
    await squad.gm("damage", target="Falke", amount="4")
    await squad.env.advance_time(55)
    assert "34/34" in board
    await squad.env.advance_time(20)
    assert "30/34" in board


async def test_a_token_is_not_used_in_its_last_minute_or_after(squad):
    board = await squad.fight("Falke")
    before = edits(squad)
    await squad.env.advance_time(13 * 60)
    await squad.gm("damage", target="Falke", amount="4")
    assert "30/34" in board and edits(squad) == before
    await squad.env.advance_time(61)
    await squad.gm("damage", target="Falke", amount="4")
    assert "26/34" in board and edits(squad) == before + 1


def lose_permission(game):
    backend, bot = game.env.backend, game.bot.user.id
    denied = discord.Permissions(send_messages=True).value
    backend.set_overwrite(game.channel.id, Overwrite(bot, OverwriteType.MEMBER, deny=denied))
    return lambda: backend.delete_overwrite(game.channel.id, bot)


def be_refused(game):
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)

    def relent():
        game.env.backend.faults.clear()
        game.env.backend.announce_channel_update(game.channel.id)

    return relent


def turns(game):
    return len(game.query("SELECT 1 FROM entries WHERE kind = 'turn'"))


@pytest.mark.parametrize("silence", [lose_permission, be_refused])
async def test_no_turn_passes_and_no_save_is_rolled_until_half_a_period_after_a_reminder_arrives(squad, silence):
    await squad.gm("gm settings", turn_hours=24, confirm="off")
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    before, posts = squad.sheets(), len(squad.posts())
    squad.roll(4)
    relent = silence(squad)
    await squad.hours(50)
    await squad.restart()
    await squad.hours(50)
    assert (turns(squad), squad.sheets(), len(squad.posts())) == (1, before, posts)

    relent()
    await squad.env.advance_time(1)
    (reminder,) = squad.posts()[posts:]
    assert reminder.pings == [squad.sam.id] and "Roll death save" in reminder.buttons
    await squad.hours(11)
    assert turns(squad) == 1
    await squad.hours(13)
    assert turns(squad) == 2 and squad.stored("Falke", "failures") == 1
