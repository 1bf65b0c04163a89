"""How to use the bot: the start, each topic, the welcome, a tip and the settings."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.cards import text, topics
from bot.cards.card import Card, Embed
from bot.cards.topics import TOPICS
from bot.journal import lookup
from bot.journal.combat import prompts
from bot.journal.transaction import Transaction
from bot.records.table import Settings
from rules.core import names, offering
from rules.core.game import Game, Topic
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.wording import quoted, series


def tappable(words: str, commands: Mapping[str, int]) -> str:
    """Turn each command in backticks into a mention that can be tapped.

    `commands` has the id of each top-level command.
    """

    def mention(match: re.Match[str]) -> str:
        id_ = commands.get(match[1].split()[0])
        return f"</{match[1]}:{id_}>" if id_ else match[0]

    return re.sub(r"`/([a-z]+(?: [a-z]+)?)`", mention, words)


def _ways_to_create(games: Sequence[Game], *, for_gm: bool) -> str:
    ways = []
    for game in games:
        nouns = [form.noun for form in game.forms if form.for_gm == for_gm]
        if for_gm and game.bestiary:
            nouns.append("monster")
        which = f" ({game.sheet.game})" if len(games) > 1 else ""
        ways += [f"`/create {noun}`{which}" for noun in nouns]
        if game.read_form and not for_gm:
            ways.append("`/character import` with its PDF")
    return series(ways, "or")


def _next_step(transaction: Transaction, games: Sequence[Game]) -> str:
    table, debts = transaction.table, prompts.debts(transaction)
    fight = transaction.fight
    if transaction.gm and table.log.inbox():
        return "Rule on what is waiting for you, in `/gm inbox`."
    if debts.questions:
        asked = f"{debts.questions[0].owed.title} for {debts.questions[0].figure.name}."
        return f"{text.escaped_within(asked, 200)} `/catchup` has the button."
    if debts.turn:
        whose = text.plain(lookup.active(transaction)[0].name)
        return f"It is {whose}'s turn. Play it from its card or by command, then end it there or with `/fight next`."
    if debts.may_join:
        return "There is a fight here. Tap **Join** on its board, or use `/fight join`."
    if not transaction.gm:
        if not (character := lookup.current(transaction)):
            return f"Make a character: {_ways_to_create(games, for_gm=False)}."
        if character.sheet.dead:
            return f"{text.bold(character.name)} is dead. For a new character: {_ways_to_create(games, for_gm=False)}."
        if character.sheet.state == "dying" and not table.fight_of(character.id):
            return f"{text.bold(character.name)} is dying. Roll `/deathsave`, or have someone `/stabilize` them."
        return f"You play {text.bold(character.name)}. `/sheet` shows them, and `/catchup` what you missed."
    if fight:
        return "`/fight next` moves the fight on." if fight.order.ids else "Bring everyone in with `/fight join`."
    if any(character.npc for character in table.characters()):
        return "Open a fight here with `/fight start`."
    return f"Add enemies: {_ways_to_create(games, for_gm=True)}. Or `/gm import` a spreadsheet."


def _playable(transaction: Transaction, on: Collection[Game]) -> list[Game]:
    """The campaign's games, but for any that the host has turned off, since their commands are gone."""
    return [game for game in lookup.games_played(transaction) if game in on]


def topics_for(transaction: Transaction, on: Collection[Game]) -> list[str]:
    """Return the ids of the help topics to list for the caller. `on` has the games that the host has turned on."""
    played = _playable(transaction, on)
    return topics.listed(played or on, played=bool(played), gm=transaction.gm)


def _for_players(transaction: Transaction, games: Sequence[Game]) -> list[str]:
    """Return the lines of help for players. A table that has given out no weapons or spells is not told of them."""
    lines = ["`/damage` and `/heal` work on anyone. The GM confirms with ✅."]
    moves = {
        move.id
        for one in lookup.party(transaction)
        for move in offering.moves(one.sheet.renewed(), for_players=False).buttons
    }
    if acts := [f"`/{move}`" for move in ("attack", "cast") if move in moves]:
        lines.append(f"On your turn, use the card's buttons, or {series(acts, 'and')}.")
    lines += dict.fromkeys(line for game in games for line in game.player_help)
    has_short_rests = any(game.sheet.has_short_rests for game in games)
    rests = "`/rest short` and `/rest long` heal you." if has_short_rests else "`/rest long` heals you."
    return [*lines, f"{rests} `/undo` takes back a slip."]


def start(transaction: Transaction, commands: Mapping[str, int], on: Collection[Game]) -> Card:
    games = _playable(transaction, on) or list(on)
    fields = {"Players": "\n".join(_for_players(transaction, games))}
    if transaction.gm:
        fields["GMs"] = (
            "`/fight start`, then **Join** and **Next** on the board.\n"
            "`/undo` `/fix` `/gm set` `/gm inbox` `/gm settings` `/encounter save` `/campaign create`"
        )
    fields["More: /help topic"] = ", ".join(topics_for(transaction, on))
    fields = {name: tappable(value, commands) for name, value in fields.items()}
    first = tappable(f"**Next:** {_next_step(transaction, games)}", commands)
    return Card([Embed("Corpsman runs the hit points", first, fields=fields)], private=True)


def tip(transaction: Transaction, commands: Mapping[str, int], *, prepared: bool) -> Card:
    """Draw the tip that would save this GM the most typing."""
    characters = transaction.table.characters()
    enemies = [character for character in characters if character.npc]
    unarmed = [one for one in characters if one.sheet.has_rules and not offering.suggestions(one.sheet, "weapon")]
    if not enemies:
        words = "`/gm import` reads your enemies from a spreadsheet, and `count` in /create makes several at once."
    elif unarmed and len(unarmed) * 2 > len(characters):
        words = "`/weapon add` saves a weapon, even for a whole range such as Guard 1-8. A shot is then two taps."
    elif not prepared:
        words = "`/encounter save` keeps enemies for later. One `/fight start` with `encounter` then joins everyone."
    elif transaction.settings.screen:
        words = "You can run the whole fight from your screen's channel. The table still sees every card."
    else:
        words = "`/gm settings` with `screen` keeps every number, and Confirm and Reject, live in a private channel."
    return Card(content=tappable(f"💡 {words}", commands), private=True)


def topic(typed: str, listed: Sequence[str]) -> Card:
    """Draw the help topic that was typed. Any topic opens, but those that are `listed` are looked through first."""
    wanted = names.key(names.unlabelled(typed))
    found = (
        TOPICS.get(wanted) or _find_topic(wanted, {id_: TOPICS[id_] for id_ in listed}) or _find_topic(wanted, TOPICS)
    )
    if not found:
        raise Refused(f"There is no topic {quoted(typed)}. Pick {series(listed, 'or')}.")
    # A line that begins with an emoji needs no bullet.
    lines = [f"• {text.plain(line)}" if line[0].isascii() else text.plain(line) for line in found.lines]
    return Card([Embed(found.title, text.fit(lines))], private=True)


def _find_topic(wanted: str, among: Mapping[str, Topic]) -> Topic | None:
    """Find a topic by its id or title, or else by a part of one, or else by a command that it tells of."""
    exact = [one for id_, one in among.items() if wanted in (id_, names.key(one.title))]
    partly = [one for id_, one in among.items() if id_.startswith(wanted) or wanted in names.key(one.title)]
    command = f"/{wanted.lstrip('/')} "
    telling = [one for one in among.values() if command in " ".join(one.lines)]
    return next(iter([*exact, *partly, *telling]), None) if wanted else None


def welcome(on: Iterable[Game]) -> Card:
    lines = (
        "Nothing needs setting up.",
        f"**Players:** make a character with {_ways_to_create(list(on), for_gm=False)}.",
        "**GM** (Manage Server, or a role named GM): add enemies with `/create`, then `/fight start`.",
        "`/help` has the rest on one screen.",
    )
    return Card([Embed("Corpsman runs the hit points", "\n".join(lines))])


def settings(
    current: Settings, missing: list[str], campaign: str, games: Iterable[Game], *, changed: Collection[str]
) -> Card:
    """Draw a campaign's settings, and any permissions that the bot lacks here.

    `campaign` is the name of any but the first. Another game's house rule is shown only if it has been set.
    """
    game_of = {name: game.sheet.game for game in games for name in game.house_rules}
    several_games = len(set(game_of.values())) > 1
    in_play = {*game_of, *changed}
    house_rules = [name for name, usual in House() if name in in_play or getattr(current, name) != usual]
    by_default = "anyone with Manage Server, or a role named GM, DM, Game Master or Dungeon Master"
    role = f"<@&{current.role}>" if current.role else "those in /campaign list" if campaign else by_default
    lines = [f"`role` {role}", *([f"`screen` <#{current.screen}>"] if current.screen else [])]
    for name in ("confirm", "turn_hours", *house_rules):
        game = f" · {game_of[name]}" if several_games and name in game_of else ""
        lines.append(f"`{name}` {text.bold(str(getattr(current, name)))}{game}")
        lines.append(text.under(str(Settings.model_fields[name].description)))
    permissions = f"⚠️ Missing: {series(missing)}. Give them to the bot's role." if missing else "None is missing."
    title = text.title(("Settings saved" if changed else "Settings") + (f": {campaign}" if campaign else ""))
    return Card([Embed(title, "\n".join(lines), fields={"Permissions in this channel": permissions})], private=True)
