"""Where Discord is stricter than the simulator, and the test needs simulated time or a chart."""

import discord
import pytest
from simcord.backend.models.channel import Overwrite, OverwriteType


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


async def test_a_chart_replaces_its_own_deferral(squad):
    await squad.fight("Falke")
    await squad.gm("fight next")
    await squad.gm("damage", target="Falke", amount="4")
    before = len(squad.env.http_requests)
    recap = await squad.sam("recap")
    assert recap.file.startswith(b"\x89PNG") and not recap.private
    assert [request.method for request in squad.env.http_requests[before:] if "/webhooks/" in request.path] == ["PATCH"]
