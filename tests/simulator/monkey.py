"""Several people doing anything at all, from a seed."""

import itertools
import os

from rules.classic.features import TABLES
from tests.rules.fifth import made_up
from tests.simulator.game import Seen
from tests.simulator.watch import SECRET_HP, Watch, secret_name

TARGETS = ["Falke", "Doc", "Bob", "Guard 1", "Guard 2", "Guard 1-2", "Sniper", "Wolf", "party", "me", "Falke, Sniper"]
TARGETS += ["Mira", "Mira, Guard 1", "Troll", "Drake", "Mira, Pip", "Pip, Troll, Drake", "Ivy, Falke, Bob"]
AMOUNTS = ["1", "5", "11", "40", "2d6 piercing", "1d8 force + 1d8 piercing", "12 stress", "9 subdual", "3d6 cold"]
SOURCES = ["trauma_kit", "tourniquet", "liquid_skin_patch", "narcotics", "iv", "rally", "morphine", "second_wind"]
SOURCES += ["potion"]
SPELLS = ["Bless", "Hold Person", "Fireball", "Magic Missile", "Cure Wounds", "Haste", "Aid", "Moonbeam", "Fire Bolt"]
SPELLS += ["Sleep", "Acid Arrow", "Revivify", "Hex", "Spirit Guardians"]
SUMMONS = [("Conjure Animals", "Dire Wolf"), ("Conjure Elemental", "Azer"), ("Find Familiar", "Owl")]
SUMMONS += [("Summon Dragon", "fire"), ("Giant Insect", "Wasp"), ("Animate Dead", "Zombie")]
BEASTS = ["Wolf", "Cat", "Giant Spider", "Brown Bear", "Mammoth"]
FEATURES = ["Grit", "Focus", "Knack"]
CONDITIONS = ["Prone", "Half cover", "Burning", "Surprised", "Dodging", "Marked", "Exhaustion", "Paralyzed"]


class Monkey:
    def __init__(self, game, chance):
        self.game, self.chance = game, chance
        self.private = []  # With whoever was shown each.
        self.entries = [999]
        self.watch = Watch(game)
        self.secret_names = map(secret_name, itertools.count())
        self.last_actor = None

    async def set_up(self):
        """In another channel, where nobody will undo it."""
        game, gm, table = self.game, self.game.gm, self.game.channel
        game.channel = game.guild.create_text_channel("set-up")
        await game.sam("create operator", name="Falke", con=11, level=3, dex=16)
        await game.ana("create operator", name="Doc", con=12, wis=16)
        await game.ana("create adventurer", name="Bob", hp=12)
        caster = {"class": "Cleric 9 / Paladin 2", "spells": "Shield, Bless, Fire Bolt, Moonbeam", "max_hp": 40}
        await game.sam("create hero", name="Mira", weapons="Rapier", **caster)
        await game.ana("create hero", name="Pip", weapons="Rapier", **{"class": "Rogue 5 / Barbarian 5"})
        await game.ana("create hero", name="Ivy", spells="Spirit Guardians, Bless", **{"class": "Cleric 9"})
        await game.sam("create hero", name="Fern", spells="Polymorph, Find Familiar", **{"class": "Druid 12"})
        await gm("counter set", target="Mira, Pip, Fern", name="Heroic Inspiration", max=3)
        await gm("create hostile", name="Guard", hp=20, count=2, dr=1, death_saves=True)
        await gm("create hostile", name="Sniper", hp=15, hidden=True)
        await gm("create creature", name="Wolf", role="common")
        await gm("create monster", kind="Troll", hp="30")
        await gm("create monster", kind="Adult Brass Dragon", name="Drake")
        await gm("create hostile", name=(spy := next(self.secret_names)), hp=SECRET_HP, dex=16, hidden=True)
        await gm("gm set", target=spy, hp=30)
        await gm("weapon add", target=spy, name="M4", damage="2d4")
        await gm("weapon add", target="Falke, Doc, Guard 1-2, Sniper", name="M4", damage="2d4", magazine=7, spares=2)
        await gm("weapon add", target="Falke", name="Frag", damage="1d8 force + 1d8 piercing", magazine=3, blast=True)
        await gm("character stock", target="Doc", item="trauma_kit", count=3)
        await gm("counter set", target="party", name="Surge", max=2)
        for name in FEATURES:
            await gm("feature add", name=name, does=self.rules(), uses=3, target="Mira, Pip, Falke")
            await gm("feature add", name=name, does=self.rules(), uses=3, target="Troll, Guard 1")
        await gm("gm settings", turn_hours=4, misfires="track")
        game.channel = table

    def rules(self, bearer="feature", count=3):
        return "; ".join(made_up.accepted(TABLES["2024"].vocabulary, self.chance, bearer) for _ in range(count))

    def command(self):
        pick, number = self.chance.choice, self.chance.choice(self.entries[-12:])
        who = self.last_actor = pick([self.game.gm, self.game.gm, self.game.sam, self.game.ana])
        at = {"target": pick(TARGETS)}
        # Only the GM types the name of someone hidden, since a refusal quotes what was typed.
        hidden = pick([name for (name,) in self.game.query("SELECT name FROM characters WHERE unseen")] or ["Sniper"])
        if who is self.game.gm and self.chance.random() < 0.3:
            at = {"target": pick([hidden, f"{hidden}, {at['target']}"])}
        anyone = [
            *[("damage", {**at, "amount": pick(AMOUNTS)})] * 4,
            *[("attack", {**at, "mode": pick(["single", "burst", "auto", "suppress"])})] * 2,
            *[("heal", {**at, "source": pick(SOURCES)}), ("heal", {**at, "amount": "1d6"})] * 2,
            *[("fight next", {})] * 4,
            *[(name, {}) for name in ("deathsave", "undo", "fight join", "weapon reload", "catchup", "log", "help")],
            *[(name, at) for name in ("stabilize", "treat", "sheet", "rest short", "rest long")],
            ("attack", {**at, "weapon": "Frag"}),
            ("undo", {"entry": number}),
            ("attack", {**at, "by": "Mira"}),
            *[("cast", {**at, "by": pick(["Mira", "Ivy"]), "spell": pick(SPELLS)})] * 5,
            ("attack", {**at, "by": "Pip", "extra": pick(["Sneak Attack", "Extra Attack, Reckless Attack"])}),
            *self.of_a_druid(at),
            ("counter use", {"name": "Rage", "target": "Pip"}),
            ("check", {"skill": "stealth", "secret": pick([True, False])}),
            ("log", {"entry": number}),
            ("condition add", {**at, "name": pick(CONDITIONS), "rounds": 2}),
            ("counter use", {"name": "Surge"}),
            ("feature add", {**at, "name": pick(FEATURES), "does": self.rules(count=1), "uses": 2}),
            ("feature use", {**at, "name": pick(FEATURES), "by": pick(["Mira", "Pip", "Falke"])}),
            (f"feature {pick(['remove', 'add'])}", {**at, "name": pick(FEATURES)}),
            ("condition add", {**at, "name": "Odd", "does": self.rules("condition", 1), "rounds": 2}),
            ("roll", {"dice": "d20 adv", "kind": "hit", "secret": pick([True, False])}),
            ("away", {"days": pick([0, 1]), **pick([{}, {"deputy": self.game.ana.actor}])}),
        ]
        gms = [
            *[("fight join", {**at, "together": pick([True, False])})] * 4,
            *[("fight start", {}), ("gm set", {**at, "hp": pick([0, 1, 9])})] * 2,
            *[("fix", {"entry": number, **pick([{}, at, {"amount": pick(AMOUNTS)}])})] * 3,
            *[(f"character {verb}", at) for verb in ("hide", "reveal")],
            pick([("fight end", {}), ("character delete", at), ("fight remove", at), ("fight show", {})]),
            pick([("encounter save", {**at, "name": "Later"}), ("encounter load", {"name": "Later", "hide": "all"})]),
            ("gm settings", {"confirm": pick(["all", "all", "key", "off"]), "knockouts": pick(["remind", "roll"])}),
            ("wound add", {"target": pick(["Bob", "Wolf"]), "kind": "roll"}),
            ("save", {**at, "ability": "dex", "dc": 12}),
            ("gm inbox", {}),
            ("attack", {**at, "by": "Troll"}),
            *[("attack", {"target": pick(["Mira", "Pip"]), "by": pick(["Troll", "Drake"])})] * 3,
            ("cast", {**at, "by": "Drake", "spell": pick(SPELLS)}),
            ("attack", {**at, "by": "Drake", "weapon": pick(["Sleep", "Fire Breath", "Pounce", "Scorching Sands"])}),
            ("gm settings", {"edition": pick(["2024", "2014"])}),
            ("character edit", {"target": "Mira", "field": pick(["raised", "drained"]), "value": pick(["0", "9"])}),
            *[("attack", {**at, "by": pick(["Guard 1-2", f"Guard 1, {hidden}", "Falke, Doc"])})] * 3,
            *[("character edit", {"target": hidden, "name": next(self.secret_names)})] * 2,
            ("character hide", {"target": pick(["Guard 1", "Guard 2", "Wolf"])}),
            ("attack", {**at, "by": pick([hidden, "Falke"]), "mode": "auto"}),
        ]
        return who, *pick(anyone + gms * (who is self.game.gm))

    def of_a_druid(self, at):
        pick = self.chance.choice
        spell, kind = pick(SUMMONS)
        hers = pick(
            [name for (name,) in self.game.query("SELECT name FROM characters WHERE name LIKE 'Fern%'")] or ["Fern"]
        )
        return [
            ("feature use", {"name": "Wild Shape", "by": "Fern", **pick([{}, {"kind": pick(BEASTS)}])}),
            ("cast", {**at, "by": pick(["Fern", "Ivy"]), "spell": "Polymorph", "kind": pick(BEASTS), "slot": 0}),
            *[("cast", {"by": "Fern", "spell": spell, "kind": kind, "slot": 0})] * 2,
            ("attack", {**at, "by": hers}),
            *[("damage", {"target": pick([hers, "Fern", f"Fern, {hers}"]), "amount": pick(AMOUNTS)})] * 2,
            pick([("fight join", {"target": "Fern"}), ("rest long", {"target": "Fern"})]),
        ] * int(os.environ.get("DRUIDS", "1"))

    async def step(self):
        game, kind = self.game, self.chance.random()
        await game.env.advance_time(1)
        self.last_actor = game.gm
        if kind < 0.62:
            who, name, options = self.command()
            await self._follow(who, await who(name, **options), options)
        elif kind < 0.80:
            await self._press()
        elif kind < 0.96:
            cards = [post for post in game.posts()[-15:] if post.reactions and "Waiting" in post]
            await game.gm.react(self.chance.choice(cards), self.chance.choice("✅✅❌")) if cards else None
        elif kind < 0.99:
            await game.hours(self.chance.choice([1, 2, 5]))
        else:
            await game.restart(away=self.chance.choice([0, 20_000]))

    async def _press(self):
        game, pick = self.game, self.chance.choice
        posts = game.posts()[pick([-4, -4, -12, 0]) :]
        offers = [(pick([game.gm, game.sam, game.ana]), post) for post in posts] + self.private[-3:]
        if offers := [(who, card) for who, card in offers if card.controls]:
            who, card = pick(offers)
            self.last_actor = who
            answers = [control for control in card.controls if control["custom_id"].startswith("respond")]
            control = pick(answers * 3 + card.controls)
            if "options" in control:
                await self._follow(who, await who.pick(card, pick(control["options"])["value"]))
            else:
                await self._follow(who, await who.tap(card, control["label"]))

    async def _follow(self, who, answer, options=None):
        self.watch.note(who, answer, options)
        if not isinstance(answer, Seen):
            fields = [row["component"] for row in answer.modal["components"]]
            answer = await who.fill(answer, **{field["custom_id"]: self._value(field) for field in fields})
        if "Apply" in answer.buttons and self.chance.random() < 0.8:
            answer = await who.tap(answer, "Apply")
        self.watch.note(who, answer)
        assert "went wrong" not in answer
        self.private += [(who, answer)] if answer.private and answer.controls else []
        footers = [embed.footer.text or "" for embed in answer.message.embeds]
        self.entries += [answer.number] if any(footer.startswith("#") for footer in footers) else []

    def _value(self, field):
        if "options" not in field:
            return "7" if field["custom_id"] in ("amount", "roll", "name") else ""
        value = self.chance.choice(field["options"])["value"]
        return value if field["type"] == 21 else [value]
