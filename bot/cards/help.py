"""How to use the bot: the start, each topic, the welcome and the settings."""

from bot.cards import text
from bot.cards.card import Card, Embed
from bot.records import Settings
from rules import limits, names
from rules.game import Topic
from rules.games import GAMES
from rules.house import House
from rules.refusal import Refused
from rules.wording import quoted, series

_ABOUT_THE_BOT = {
    "dice": Topic(
        "Dice and targets",
        (
            "An amount is a number or dice, then at most one damage type: 7, d8, 2d6+3 piercing, 4d6kh3, 4d6dl1.",
            "With real dice, type the total as the amount, or the bare face as roll.",
            "A target is a name or its start. /damage, /heal and /rest also take Falke, Doc or Guard 1-3 or party.",
            f"At most {limits.DICE} dice of {limits.SIDES:,} sides, and {limits.TARGETS} targets.",
        ),
    ),
    "confirming": Topic(
        "Confirming and undoing",
        (
            "A player's roll is shown at once, and changes nothing until a GM reacts ✅. ❌ rejects it.",
            "/gm settings confirm:key holds only deaths, harm to another player, typed d20s, rests, edits and "
            "deletions. confirm:off holds only what the rules leave to the GM.",
            "/undo takes back your latest action here. Only a GM can take back the bot's dice, "
            "someone else's action, or one that a GM confirmed.",
        ),
    ),
    "fights": Topic(
        "Fights and play by post",
        (
            "The GM uses /fight start, everyone taps Join, and the GM taps Next to begin.",
            "Each turn pings its player. End turn rolls any death save that is still due.",
            "With /gm settings turn_hours, a quiet player is reminded at half time and passed at the deadline.",
            "/catchup says what you missed, and /recap draws the fight.",
        ),
    ),
}


def topics() -> dict[str, Topic]:
    found = dict(_ABOUT_THE_BOT)
    for game in GAMES.values():
        found |= {id_: Topic(f"{topic.title} ({game.sheet.game})", topic.lines) for id_, topic in game.topics.items()}
    return found


def _ways_to_create(*, for_gm: bool) -> str:
    forms = [(form, game) for game in GAMES.values() for form in game.forms if form.for_gm == for_gm]
    return series([f"`/create {form.noun}` ({game.sheet.game})" for form, game in forms], "or")


def start() -> Card:
    fields = {
        "Players": f"1. Make a character: {_ways_to_create(for_gm=False)}.\n"
        "2. `/damage`, `/heal`, `/stabilize` or `/treat` anyone. The GM confirms with ✅.\n"
        "3. In a fight, tap **Join**, and **End turn** when you are done.\n"
        "4. `/sheet`, `/squad`, `/rest`, `/roll`, `/log`, `/catchup`.",
        "GMs": "You are one if you have Manage Server or a role named GM.\n"
        f"1. Add enemies: {_ways_to_create(for_gm=True)}, or `/gm import`.\n"
        "2. `/fight start`, then **Join** and **Next** on the board.\n"
        "3. Hit several at once: `/damage target:Guard 1-3 amount:4d6 fire`.\n"
        "4. `/undo`, `/gm set`, `/gm inbox`, `/gm settings`.",
        "Rules: /help topic": ", ".join(topics()),
    }
    return Card([Embed("Corpsman runs the hit points", fields=fields)], private=True)


def topic(typed: str) -> Card:
    known = topics()
    wanted = names.key(typed.split(" · ")[0])
    found = next((t for id_, t in known.items() if wanted in (id_, names.key(t.title))), None) or next(
        (t for id_, t in known.items() if wanted and (id_.startswith(wanted) or wanted in names.key(t.title))), None
    )
    if not found:
        raise Refused(f"There is no topic {quoted(typed)}. Pick {series(known, 'or')}.")
    lines = (f"• {text.plain(line)}" if line[0].isascii() else text.plain(line) for line in found.lines)
    return Card([Embed(found.title, text.fit(lines))], private=True)


def welcome() -> Card:
    lines = (
        "Nothing needs setting up.",
        f"**Players:** make a character with {_ways_to_create(for_gm=False)}.",
        "**GM** (Manage Server, or a role named GM): add enemies with `/create`, then `/fight start`.",
        "`/help` has the rest on one screen.",
    )
    return Card([Embed("Corpsman runs the hit points", "\n".join(lines))])


def settings(current: Settings, missing: list[str], *, changed: bool) -> Card:
    role = (
        f"<@&{current.role}>"
        if current.role
        else "anyone with Manage Server, or a role named GM, DM, Game Master or Dungeon Master"
    )
    lines = [f"`role` {role}"]
    for name in ("confirm", "turn_hours", *House.model_fields):
        lines.append(f"`{name}` {text.bold(str(getattr(current, name)))}")
        lines.append(text.under(str(Settings.model_fields[name].description)))
    permissions = f"⚠️ Missing: {series(missing)}. Give them to the bot's role." if missing else "None is missing."
    title = "Settings saved" if changed else "Settings"
    return Card([Embed(title, "\n".join(lines), fields={"Permissions in this channel": permissions})], private=True)
