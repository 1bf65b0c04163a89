"""The commands and buttons of Modern Warfare 5E."""

import discord
from discord import app_commands

from bot.cards.card import CHOICES, Box, Card, Menu
from bot.journal import actions, lookup, prompts, roster
from bot.journal.sitting import Sitting
from bot.records import Entry
from cogs import options, parsing, suggest
from cogs.base import Cog, picked, press, typed, whole_number
from cogs.options import D10, D20, Bonus, Count, Names, Positive, Score, Several, Text, given
from rules import names
from rules.refusal import Refused
from rules.triage.actions import DeathSave, LevelUp, SpendHitDie, Stabilize, Stock
from rules.triage.description import suggestions
from rules.triage.forms import Hostile, Operator

DEX = "Dexterity score, for initiative; 10 if left out"
AC = "Armor class; 10 + the DEX modifier if left out"
DR = "Damage reduction from armor, taken off every hit"
RESIST = "Damage types that are halved, such as fire cold"

_down = suggest.characters(
    lambda _, character: (
        character.sheet.state in ("dying", "stable") or bool(character.sheet.status(veiled=True).danger)
    )
)
_dying = suggest.characters(lambda s, c: c.sheet.state == "dying" and s.controls(c))


class Triage(Cog):
    @app_commands.command(description="Modern Warfare 5E: make a player character", extras={"group": "create"})
    @app_commands.describe(
        name=options.NAME,
        con="Constitution score. Level 1 has 10 + this many HP",
        level="1 if left out. Later levels take the average",
        max_hp="Your maximum HP, if you rolled your levels",
        dex=DEX,
        wis="Wisdom score, for Medicine; 10 if left out",
        medicine="Medicine bonus, in place of the WIS modifier",
        dr=DR,
        resist=RESIST,
        player=options.PLAYER,
        hp="Current HP, if you start hurt",
        ac=AC,
        cha="Charisma score, for Rally",
    )
    async def operator(
        self,
        interaction: discord.Interaction,
        name: Text,
        con: Score,
        level: app_commands.Range[int, 1, 20] = 1,
        max_hp: Positive | None = None,
        dex: Score = 10,
        wis: Score = 10,
        medicine: Bonus | None = None,
        dr: Count = 0,
        resist: Text = "",
        player: discord.Member | None = None,
        hp: Count | None = None,
        ac: Count | None = None,
        cha: Score | None = None,
    ) -> None:
        form = given(name=name, con=con, level=level, max_hp=max_hp, dex=dex, wis=wis, medicine=medicine, dr=dr)
        form |= given(resist=names.words(resist), hp=hp, ac=ac, cha=cha)
        await self.serve(interaction, lambda s: roster.create(s, Operator.checked(form), options.player_id(player)))

    @app_commands.command(description="Modern Warfare 5E, GM only: make enemies", extras={"group": "create"})
    @app_commands.describe(
        name=options.NAME,
        hp="Maximum HP. Players never see it",
        count=options.COUNT,
        dex=DEX,
        dr=DR,
        resist=RESIST,
        death_saves="Go down and roll death saves at 0 HP, instead of dying at once",
        initiative="Initiative bonus, in place of the DEX modifier",
        con="Constitution score, for saves; 10 if left out",
        wis="Wisdom score, for saves and stress; 10 if left out",
        ac=AC,
        hidden=options.HIDDEN,
    )
    async def hostile(
        self,
        interaction: discord.Interaction,
        name: Text,
        hp: Positive,
        count: Several | None = None,
        dex: Score = 10,
        dr: Count = 0,
        resist: Text = "",
        death_saves: bool = False,
        initiative: Bonus | None = None,
        con: Score = 10,
        wis: Score = 10,
        ac: Count | None = None,
        hidden: bool = False,
    ) -> None:
        form = given(name=name, hp=hp, count=count, dex=dex, dr=dr, resist=names.words(resist), death_saves=death_saves)
        form |= given(initiative=initiative, con=con, wis=wis, ac=ac, hidden=hidden)
        await self.serve(interaction, lambda s: roster.create(s, Hostile.checked(form)))

    @app_commands.command(description="Modern Warfare 5E: gain a level", extras={"group": "character"})
    @app_commands.describe(
        target=options.OWN_TARGET, average="Take 6 instead of rolling the d10", roll="The face of a real d10"
    )
    @app_commands.autocomplete(target=suggest.mine)
    async def levelup(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        average: bool = False,
        roll: D10 | None = None,
    ) -> None:
        await self.perform(interaction, LevelUp(average=average, roll=roll), target)

    @app_commands.command(
        description="Modern Warfare 5E: set how many of an item you carry", extras={"group": "character"}
    )
    @app_commands.describe(
        item="The item. One that was never stocked is not counted", count="How many, in all", target=options.OWN_TARGET
    )
    @app_commands.autocomplete(item=suggest.fixed(suggestions("item")), target=suggest.mine)
    async def stock(
        self, interaction: discord.Interaction, item: Text, count: Count, target: Names | None = None
    ) -> None:
        await self.perform(interaction, Stock(item=names.identifier(item), count=count), target)

    @app_commands.command(description="Modern Warfare 5E: roll a death save")
    @app_commands.describe(target=options.OWN_TARGET, roll="The face of a real d20")
    @app_commands.autocomplete(target=_dying)
    async def deathsave(
        self, interaction: discord.Interaction, target: Names | None = None, roll: D20 | None = None
    ) -> None:
        await self.perform(interaction, DeathSave(roll=roll), target)

    @app_commands.command(description="Modern Warfare 5E: steady the dying with Medicine (DC 10) or an item")
    @app_commands.describe(
        target=options.TARGET,
        by=options.BY,
        item="Use this item instead of the plain check",
        roll="The face of a real d20, for the Medicine check",
        amount="With an item: the HP that it restores, in place of its check and dice",
    )
    @app_commands.autocomplete(target=_down, by=suggest.helper, item=suggest.for_target("item"))
    async def stabilize(
        self,
        interaction: discord.Interaction,
        target: Names,
        by: Text | None = None,
        item: Text | None = None,
        roll: D20 | None = None,
        amount: Text | None = None,
    ) -> None:
        def stabilize(s: Sitting) -> Entry:
            if item:
                return parsing.heal(s, target, amount, item, by, roll)
            if amount:
                raise Refused("The Medicine check restores no HP. Give the item that the amount is for, or use /heal.")
            return actions.perform(s, Stabilize(roll=roll), [lookup.one(s, target)], lookup.helper(s, by))

        await self.serve(interaction, stabilize)

    @press("save")
    async def roll_save(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        await self.serve(interaction, lambda s: prompts.answer(s, card, id_, DeathSave()))

    @press("save-real")
    async def ask_for_die(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        await self.ask(
            interaction, f"save-face:{card}:{id_}", "Death save", Box("roll", "What does your d20 show?", "1 to 20")
        )

    @press("save-face")
    async def enter_die(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        face = typed(interaction)["roll"]
        await self.serve(
            interaction, lambda s: prompts.answer(s, card, id_, DeathSave(roll=whole_number(face, "A d20", 20)))
        )

    @press("hit-die")
    async def spend_hit_die(self, interaction: discord.Interaction, card: int, id_: int = 0) -> None:
        async def spend(sitting: Sitting) -> Entry | Card:
            resting = [await prompts.asked(sitting, card, id_)] if id_ else prompts.offered(sitting, card)
            if len(resting) == 1:
                return actions.perform(sitting, SpendHitDie(), resting)
            menu = Menu(f"hit-die-for:{card}", "Pick one", {str(c.id): c.name for c in resting[:CHOICES]})
            return Card(content="Whose Hit Die?", rows=[menu], private=True)

        await self.serve(interaction, spend)

    @press("hit-die-for")
    async def spend_for(self, interaction: discord.Interaction, card: int) -> None:
        await self.spend_hit_die(interaction, card, int(picked(interaction)[0]))
