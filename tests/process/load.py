"""What the bot is doing when it is killed."""

import asyncio
from collections import defaultdict

from tests.loopback.messages import buttons


class Load:
    """Streams of actions, each with a target of its own, and what every action sent would take from that target."""

    def __init__(self, discord):
        self.discord = discord
        self.quiet = discord.guilds[1]  # A fix is shown afresh if play has moved on, so fixes have their own server.
        self.magical = discord.guilds[2]
        self.harm = defaultdict(dict)
        self.slots = {}  # What each of Mira's actions would spend, in order. None is a rest, which gives them back.
        self.druid = {}  # After each of Fern's actions: whether she is in a shape, and how many summons she has.
        self.answered = set()

    async def act(self, event, target=None, harm=0):
        self.harm[target][int(event["id"])] = harm
        answer = await (await self.discord.send(event))
        if answer["embeds"] or event["type"] == 3:
            self.answered.add(int(event["id"]))
        return answer

    async def hit(self):
        await self.act(self.discord.slash_event("damage", target="Wall", amount="1"), "Wall", 1)

    async def wound(self):
        await self.act(self.discord.slash_event("damage", target="Bob", amount="11"))
        await self.act(self.discord.slash_event("gm set", target="Bob", hp=12))

    async def attack(self):
        await self.act(self.discord.slash_event("attack", target="Post", by="Falke", roll=10), "Post", 2)

    async def fix(self):
        discord = self.discord
        card = await self.act(discord.slash_event("damage", guild=self.quiet, target="Mark", amount="5"), "Mark", 5)
        number = int(card["embeds"][0]["footer"]["text"].split()[0][1:])
        preview = await discord.slash("fix", guild=self.quiet, entry=number, amount="2")
        assert "Apply" in buttons(preview), preview
        await self.act(discord.click_event(preview, "Apply"), "Mark", 2 - 5)

    async def cast_and_answer(self):
        discord, where = self.discord, {"guild": self.magical}
        pebble = {"spell": "Pebble", "level": 1, "damage": "3", "save": "none"}
        cast = discord.slash_event("cast", by="Mira", target="Dummy", **pebble, **where)
        self.slots[int(cast["id"])] = 1
        await self.act(cast, "Dummy", 3)

        blow = await self.act(discord.slash_event("attack", by="Thug", target="Mira", roll=11, **where))
        taps = [discord.click_event(blow, "Mira: Shield") for _ in range(2)]
        # Only one of the two may be stored, and so it alone is expected to cost a slot.
        self.slots[int(taps[0]["id"])] = 1
        for answer in taps:
            if (await (await discord.send(answer)))["embeds"]:
                self.answered.add(int(answer["id"]))
        await self.rest()

    async def shape_and_summon(self):
        for command, options, state, harm in [
            ("cast", {"by": "Fern", "spell": "Giant Insect", "kind": "Wasp"}, (False, 1), 0),
            ("feature use", {"by": "Fern", "name": "Wild Shape", "kind": "Wolf"}, (True, 1), 0),
            ("feature use", {"by": "Fern", "name": "Thorns", "target": "Dummy"}, (True, 1), 2),
        ]:
            event = self.discord.slash_event(command, guild=self.magical, **options)
            self.druid[int(event["id"])] = state
            await self.act(event, "Dummy", harm)
        await self.rest_the_druid()

    async def rest_the_druid(self):
        rest = self.discord.slash_event("rest long", target="Fern", guild=self.magical)
        self.druid[int(rest["id"])] = (False, 0)
        await self.act(rest)

    def state_of_druid(self, stored):
        return [state for id_, state in self.druid.items() if id_ in stored][-1]

    async def rest(self):
        rest = self.discord.slash_event("rest long", target="Mira", guild=self.magical)
        self.slots[int(rest["id"])] = None
        await self.act(rest)

    def slots_spent(self, stored):
        spent = 0
        for id_, cost in self.slots.items():
            if id_ in stored:
                spent = 0 if cost is None else spent + cost
        return spent

    async def run_until_killed(self, bot, seconds):
        async def repeat(action):
            while True:
                await action()

        streams = [*[self.hit] * 5, self.wound, self.attack, self.fix, self.cast_and_answer, self.shape_and_summon]
        # Once before the clock starts, so that even a busy machine gets through each of them.
        await asyncio.wait_for(asyncio.gather(*(action() for action in streams)), 30)
        tasks = [asyncio.create_task(repeat(action)) for action in streams]
        await asyncio.sleep(seconds)
        await bot.kill()
        for task in tasks:
            assert task.cancel(), task.exception()
