"""How to use the bot: the start, each topic, the welcome, a tip and the settings."""

import re
from collections.abc import Mapping

from bot.cards import text
from bot.cards.card import Card, Embed
from bot.cards.topics import TOPICS
from bot.journal import lookup, prompts
from bot.journal.sitting import Sitting
from bot.records import Settings
from rules import names
from rules.game import Topic
from rules.games import GAMES
from rules.house import House
from rules.refusal import Refused
from rules.wording import quoted, series


def tappable(words: str, commands: Mapping[str, int]) -> str:
    """`commands` has the id of each top-level command."""

    def mention(match: re.Match[str]) -> str:
        id_ = commands.get(match[1].split()[0])
        return f"</{match[1]}:{id_}>" if id_ else match[0]

    return re.sub(r"`/([a-z]+(?: [a-z]+)?)`", mention, words)


def _ways_to_create(*, for_gm: bool) -> str:
    ways = []
    for game in GAMES.values():
        nouns = [form.noun for form in game.forms if form.for_gm == for_gm]
        if for_gm and game.bestiary:
            nouns.append("monster")
        ways += [f"`/create {noun}` ({game.sheet.game})" for noun in nouns]
    return series(ways, "or")


def _next_step(sitting: Sitting) -> str:
    table, debts = sitting.table, prompts.debts(sitting)
    fight = sitting.fight
    if sitting.gm and table.inbox():
        return "Rule on what is waiting for you, in `/gm inbox`."
    if debts.questions:
        asked = f"{debts.questions[0].owed.title} for {debts.questions[0].figure.name}."
        return f"{text.escaped_within(asked, 200)} `/catchup` has the button."
    if debts.turn:
        whose = text.plain(lookup.active(sitting)[0].name)
        return f"It is {whose}'s turn. Play it from its card or by command, then end it there or with `/fight next`."
    if debts.may_join:
        return "There is a fight here. Tap **Join** on its board, or use `/fight join`."
    if not sitting.gm:
        if not (character := lookup.current(sitting)):
            return f"Make a character: {_ways_to_create(for_gm=False)}."
        if character.sheet.state == "dying" and not table.fight_of(character.id):
            return f"{text.bold(character.name)} is dying. Roll `/deathsave`, or have someone `/stabilize` them."
        return f"You play {text.bold(character.name)}. `/sheet` shows them, and `/catchup` what you missed."
    if fight:
        return "`/fight next` moves the fight on." if fight.order.ids else "Bring everyone in with `/fight join`."
    if any(character.npc for character in table.characters()):
        return "Open a fight here with `/fight start`."
    return f"Add enemies: {_ways_to_create(for_gm=True)}, or `/gm import` a spreadsheet."


def start(sitting: Sitting, commands: Mapping[str, int]) -> Card:
    fields = {
        "Players": "`/damage`, `/heal`, `/stabilize` or `/treat` anyone. The GM confirms with ✅.\n"
        "At 0 HP, `/deathsave`. Afterwards, `/rest short` or `/rest long`.\n"
        "`/weapon add` once, then `/attack`, or **Attack** on your turn card.\n"
        "`/sheet` `/squad` `/roll` `/log` `/catchup` `/away`",
        "GMs": "You are one if you have Manage Server or a role named GM, or were made one with `/campaign gm`.\n"
        "`/fight start`, then **Join** and **Next** on the board.\n"
        "`/undo` `/fix` `/gm set` `/gm inbox` `/gm settings` `/encounter save` `/campaign create`",
        "More: /help topic": ", ".join(TOPICS),
    }
    fields = {name: tappable(value, commands) for name, value in fields.items()}
    first = tappable(f"**Next:** {_next_step(sitting)}", commands)
    return Card([Embed("Corpsman runs the hit points", first, fields=fields)], private=True)


def tip(sitting: Sitting, commands: Mapping[str, int], *, prepared: bool) -> Card:
    """Whatever would save this GM the most typing."""
    characters = sitting.table.characters()
    enemies = [character for character in characters if character.npc]
    unarmed = [one for one in characters if one.sheet.attack_choices() and not one.sheet.suggestions("weapon")]
    if not enemies:
        words = "`/gm import` reads your enemies from a spreadsheet, and `count` in /create makes several at once."
    elif unarmed and len(unarmed) * 2 > len(characters):
        words = "`/weapon add` saves a weapon, even for a whole range such as Guard 1-8. A shot is then two taps."
    elif not prepared:
        words = "`/encounter save` keeps enemies for later. One `/fight start` with `encounter` then joins everyone."
    elif sitting.settings.screen:
        words = "You can run the whole fight from your screen's channel. The table still sees every card."
    else:
        words = "`/gm settings` with `screen` keeps every number, and Confirm and Reject, live in a private channel."
    return Card(content=tappable(f"💡 {words}", commands), private=True)


def topic(typed: str) -> Card:
    found = _find_topic(names.key(names.unlabelled(typed)))
    if not found:
        raise Refused(f"There is no topic {quoted(typed)}. Pick {series(TOPICS, 'or')}.")
    # A line that begins with an emoji needs no bullet.
    lines = [f"• {text.plain(line)}" if line[0].isascii() else text.plain(line) for line in found.lines]
    return Card([Embed(found.title, text.fit(lines))], private=True)


def _find_topic(wanted: str) -> Topic | None:
    """By its id or title, or else by a part of one, or else by a command that it tells of."""
    exact = [one for id_, one in TOPICS.items() if wanted in (id_, names.key(one.title))]
    partly = [one for id_, one in TOPICS.items() if id_.startswith(wanted) or wanted in names.key(one.title)]
    command = f"/{wanted.lstrip('/')} "
    telling = [one for one in TOPICS.values() if command in " ".join(one.lines)]
    return next(iter([*exact, *partly, *telling]), None) if wanted else None


def welcome() -> Card:
    lines = (
        "Nothing needs setting up.",
        f"**Players:** make a character with {_ways_to_create(for_gm=False)}.",
        "**GM** (Manage Server, or a role named GM): add enemies with `/create`, then `/fight start`.",
        "`/help` has the rest on one screen.",
    )
    return Card([Embed("Corpsman runs the hit points", "\n".join(lines))])


def settings(current: Settings, missing: list[str], campaign: str, *, changed: bool) -> Card:
    """`campaign` is the name of any but the first."""
    by_default = "anyone with Manage Server, or a role named GM, DM, Game Master or Dungeon Master"
    role = f"<@&{current.role}>" if current.role else "those in /campaign list" if campaign else by_default
    lines = [f"`role` {role}", *([f"`screen` <#{current.screen}>"] if current.screen else [])]
    for name in ("confirm", "turn_hours", *House.model_fields):
        lines.append(f"`{name}` {text.bold(str(getattr(current, name)))}")
        lines.append(text.under(str(Settings.model_fields[name].description)))
    permissions = f"⚠️ Missing: {series(missing)}. Give them to the bot's role." if missing else "None is missing."
    title = text.title(("Settings saved" if changed else "Settings") + (f": {campaign}" if campaign else ""))
    return Card([Embed(title, "\n".join(lines), fields={"Permissions in this channel": permissions})], private=True)
