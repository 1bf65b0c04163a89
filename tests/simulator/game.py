"""A table in simcord, as its people see it."""

import json
import re

import discord
import simcord

from bot import create_bot
from tests import databases
from tests.dice import Loaded
from tests.simulator.env import Simulator

FIRST_ID = 1456074443980800023


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def footer(embed):
    return embed.get("footer", {}).get("text")


class Seen:
    """A message. It is read afresh each time, so it follows edits."""

    def __init__(self, game, id_, channel):
        self.game, self.id, self.channel = game, id_, channel
        self.followups = []
        self.posted_apart = False

    @property
    def raw(self):
        return self.game.env.backend.get_message(self.channel.id, self.id)

    @property
    def message(self):
        return simcord.results.to_discord_message(self.game.env, self.raw)

    @property
    def private(self):
        return bool(self.raw.flags & discord.MessageFlags.ephemeral.flag)

    @property
    def colour(self):
        return self.raw.embeds[0]["color"]

    @property
    def pings(self):
        return list(self.raw.ping_user_ids)

    @property
    def reactions(self):
        return [reaction.emoji for reaction in self.message.reactions]

    @property
    def controls(self):
        return [item for row in self.raw.components for item in row["components"]]

    @property
    def buttons(self):
        """Their labels, with Again's cut short. `labels` has them whole."""
        return ["Again" if label.startswith("Again: ") else label for label in self.labels]

    @property
    def labels(self):
        return [item["label"] for item in self.controls if item["type"] == 2]

    @property
    def file(self):
        return self.game.env.backend.cdn.get(self.message.attachments[0].url)

    @property
    def number(self):
        return int(next(filter(None, map(footer, self.raw.embeds))).split()[0][1:])

    @property
    def text(self):
        message = self.raw
        parts = [message.content]
        for embed in message.embeds:
            fields = (f"{field['name']}: {field['value']}" for field in embed.get("fields", ()))
            parts += [embed.get("title"), embed.get("description"), *fields, footer(embed)]
        parts += [option["label"] for item in self.controls for option in item.get("options", ())]
        parts += [attachment.get("description") for attachment in message.attachments]
        return "\n".join(filter(None, parts)).replace("**", "")

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def refuses(self, why):
        return self.private and not self.raw.embeds and why in self

    def check_limits(self):
        message = self.raw
        total = 0
        for embed in message.embeds:
            sizes = [(embed.get("title"), 256), (embed.get("description"), 4096), (footer(embed), 2048)]
            for field in embed.get("fields", ()):
                sizes += [(field["name"], 256), (field["value"], 1024)]
            assert all(units(text) <= limit for text, limit in sizes)
            total += sum(units(text) for text, _ in sizes)
        assert total <= 6000
        assert units(message.content) <= 2000
        assert len(self.raw.components) <= 5
        for item in self.controls:
            assert len(item["custom_id"]) <= 100 and len(item.get("options", ())) <= 25


class Person:
    def __init__(self, game, actor):
        self.game, self.actor, self.id = game, actor, actor.id

    def _seen(self, result, channel, *, from_menu=False):
        assert result.acknowledged
        if result.modal:
            return result
        # The answer to a choice from a private menu only unticks it.
        follows = (result.deferred and not result.response) or (from_menu and result.followups)
        message = result.followups[0] if follows else result.response
        seen = Seen(self.game, message.id, channel)
        seen.followups = [Seen(self.game, followup.id, channel) for followup in result.followups]
        seen.check_limits()
        return self._posted_apart(seen) if "is posted apart" in seen else seen

    def _posted_apart(self, reply):
        """The card of a command whose own reply had to be private."""
        assert reply.private
        number = re.match(r"Done, as (#[0-9]+)", reply.text)
        cards = self.game.posts(reply.channel)
        card = next(post for post in reversed(cards) if not number or f"\n{number[1]} · " in post)
        card.followups, card.posted_apart = reply.followups, True
        return card

    async def __call__(self, command, /, channel=None, **options):
        channel = channel or self.game.channel
        return self._seen(await self.actor.slash(channel, command, **options), channel)

    async def tap(self, seen, label):
        whole_label = seen.labels[seen.buttons.index(label)] if label in seen.buttons else label
        result = await self.actor.click(seen.message, label=whole_label)
        # The answer to Apply only closes the preview.
        return self._seen(result, seen.channel, from_menu=label == "Apply")

    async def pick(self, seen, *values):
        menus = [item for item in seen.controls if "options" in item]
        id_ = max(menus, key=lambda menu: any(option["value"] in values for option in menu["options"]))["custom_id"]
        return self._seen(
            await self.actor.select(seen.message, list(values), custom_id=id_), seen.channel, from_menu=seen.private
        )

    async def fill(self, form, channel=None, /, **values):
        return self._seen(await self.actor.submit_modal(form, values), channel or self.game.channel)

    async def react(self, seen, emoji="✅"):
        await self.actor.react(seen.message, emoji)

    async def suggest(self, command, option, text="", channel=None, /, **filled):
        choices = await self.actor.autocomplete(channel or self.game.channel, command, option, text, **filled)
        assert len(choices) <= 25 and all(len(c["name"]) <= 100 >= len(c["value"]) for c in choices)
        return {choice["value"]: choice["name"] for choice in choices}


class Game(databases.Stored):
    def __init__(self, database):
        self.database = database
        self.dice = Loaded()
        self.errors_expected = 0
        self.games = None  # Those that the host turns on at the next restart.
        self.bot = create_bot(database, rng=self.dice)
        self.env = Simulator(self.bot, shard_count=1, settle_timeout=60)

    def fail_edits(self, times):
        """simcord sits out any pause that is shorter than its timeout, and the first retry comes after 10 seconds."""
        self.env.settle_timeout = 9
        self.expire_tokens()
        self.env.inject_error("PATCH", "/channels/*", status=503, times=times)

    def expire_tokens(self):
        """From now on, an edit has to go through the channel, as it does 15 minutes after the reply."""
        self.env.inject_error("PATCH", "/webhooks/*/messages/[0-9]*", status=401, code=50027, times=None)

    async def start(self):
        databases.create(self.database)
        await self.env.start()
        self._pin_ids()
        self.guild = self.env.create_guild("Server")
        self.gm = self.member("Kit", roles=[self.guild.create_role("GM")])
        self.sam, self.ana = self.member("Sam"), self.member("Ana")
        self.channel = self.guild.create_text_channel("table")
        await self.env.settle()

    def _pin_ids(self):
        """Recorded databases rely on the same ids in every run, however many simcord has spent on commands."""
        backend = self.env.backend
        backend._sequences[FIRST_ID >> 22] = FIRST_ID & 0x3FFFFF
        backend._reserved_ids -= {id_ for id_ in backend._reserved_ids if id_ >= FIRST_ID}

    def member(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    async def stop(self):
        self.stop_reading()
        try:
            await self.env.shutdown()
        finally:
            await self.bot.close()

    async def restart(self, away=0):
        self.bot.timer.stop()
        self.stop_reading()
        await self.bot.journal.database.close()
        await self.env.advance_time(away)
        old, self.bot = self.bot, create_bot(self.database, rng=self.dice, games=self.games)
        await self.env.restart_bot(self.bot)
        await old.close()

    async def hours(self, hours):
        await self.env.advance_time(hours * 3600 + 1)

    def roll(self, *faces):
        self.dice.faces += faces

    def posts(self, channel=None):
        channel = channel or self.channel
        messages = (Seen(self, id_, channel) for id_ in sorted(self.env.backend.messages.get(channel.id, ())))
        return [message for message in messages if not message.private]

    @property
    def last(self):
        return self.posts()[-1]

    async def bring_in(self, *sheets, **more):
        """Imports characters in the export's format."""
        file = json.dumps({"format": 1, "characters": sheets, **more}).encode()
        return await self.gm("gm import", file=("a.json", file))

    async def fight(self, *order):
        """Gives the board, with these in this order and round 1 not yet begun."""
        board = await self.gm("fight start")
        for place, name in enumerate(order):
            await self.gm("fight join", target=name, initiative=12 - place)
        return board
