"""The card of any entry."""

from bot.cards import board, outcome, prompt, recap, text
from bot.cards.card import SPENT, Button, Card, Embed, Row, button_id
from bot.cards.state import played_by
from bot.cards.text import plain
from bot.journal.recap import recap as read_recap
from bot.records import Effect, Entry, Turn
from bot.store.table import Table

CONFIRM = "✅"
REJECT = "❌"

_CALLS = {
    "turn": "it's your turn.",
    "reminder": "it's still your turn.",
    "undo": "it's your turn again.",
    "resume": "it's your turn.",
    "prompt": "this is yours to decide.",
    "inbox": "the table is waiting for you.",
    "pause": "the table has gone quiet.",
}


async def card(entry: Entry, table: Table) -> Card:
    if entry.kind == "fight_start":
        result = board.card(entry, table)
    elif entry.kind == "recap":
        result = recap.card(await read_recap(table, entry.channel, entry.moment))
    else:
        result = _plain_card(entry)
    result.embeds[0].footer = footer(entry)
    result.private = entry.private
    if entry.ping and entry.state == "applied":
        died = entry.kind == "turn" and entry.subjects[0].character.sheet.dead
        result.content, result.ping = f"<@{entry.ping}>, {'bad news.' if died else _CALLS[entry.kind]}", entry.ping
    return result


def _plain_card(entry: Entry) -> Card:
    gm = entry.private
    if entry.kind == "prompt":
        return Card([prompt.embed(entry.shown_prompts[0], gm=gm)], prompt.rows(entry.shown_prompts))
    main = outcome.embed(entry)
    if entry.kind == "reminder" and entry.turn:
        main.title = text.title(f"⏰ Round {entry.turn.round}: still {entry.turn.name}'s turn")
    main.description = "\n".join(filter(None, [main.description, *_standing(entry)]))
    if entry.state not in ("applied", "waiting"):
        main.title = f"{entry.state.capitalize()}: ~~{text.escaped_within(entry.summary(gm=gm), 220)}~~"
        main.colour = SPENT
        return Card([main])
    embeds: list[Embed] = [main]
    if len(entry.subjects) <= 1:
        embeds += [prompt.embed(p, gm=gm) for p in entry.shown_prompts if not (p.closed and p.owed.optional)]
    return Card(embeds, [*prompt.rows(entry.shown_prompts), *_own_rows(entry)], _new_player(entry))


def _new_player(entry: Entry) -> str:
    match entry.subjects:
        case [Effect(before=before, after=after)] if after and not (before and before.owner == after.owner):
            return played_by(after)
    return ""


def _standing(entry: Entry) -> list[str]:
    if entry.queued and entry.waiting:
        return ["**Waiting** for an earlier roll to be settled. This one follows it."]
    if entry.waiting:
        how = "Confirm or Reject" if entry.buttons else f"{CONFIRM} confirms, {REJECT} rejects"
        return [f"**Waiting for the GM:** {how}. Nothing has changed yet."]
    if entry.state == "void":
        return [f"**Nothing changed.** {text.escaped_within(entry.why, 200)}"]
    if entry.state == "rejected" and entry.request and entry.request.action.answers:
        return ["**Nothing changed.** Roll again."]
    if entry.state in ("rejected", "withdrawn"):
        return ["**Nothing changed.**"]
    return _turn_lines(entry, entry.turn) if entry.turn and entry.state == "applied" else []


def _turn_lines(entry: Entry, turn: Turn) -> list[str]:
    return [
        plain(f"Round {turn.round}: {turn.name}'s turn.") if entry.kind in ("undo", "resume") else "",
        f"⏰ The turn passes {text.timestamp(turn.deadline)}." if turn.deadline else "",
        f"Next up: {plain(turn.then)}" if turn.then else "",
    ]


def _own_rows(entry: Entry) -> list[Row]:
    buttons = []
    if entry.waiting and entry.buttons:
        buttons += ruling_buttons("", entry.number)
    if entry.turn:
        asking = any(prompt.asking for prompt in entry.shown_prompts)
        buttons.append(Button(button_id("next", entry.turn.entry), "End turn", "secondary" if asking else "primary"))
    if len(entry.subjects) == 1 and (again := entry.subjects[0].report.again):
        character = entry.subjects[0].character
        buttons.append(Button(button_id(again.id, character.prompt or 0, character.id), again.label, "primary"))
    if entry.kind == "fight_end" and any(e.character.hidden and e.character.sheet.dead for e in entry.effects):
        buttons.append(Button(button_id("clear", entry.number), "Clear away the defeated"))
    if entry.state == "applied" and not entry.final and entry.kind != "turn":
        buttons.append(Button(button_id("undo", entry.number), "Undo"))
    return [buttons] if buttons else []


def ruling_buttons(prefix: str, number: int, suffix: str = "") -> list[Button]:
    return [
        Button(button_id(f"{prefix}confirm", number), f"Confirm{suffix}", "success"),
        Button(button_id(f"{prefix}reject", number), f"Reject{suffix}", "danger"),
    ]


def credit(entry: Entry) -> list[str]:
    who = "automatic" if entry.automatic else f"{'rolled by' if _shows_dice(entry) else 'by'} {entry.actor.name}"
    return [
        *([who] if entry.logged else []),
        *([f"confirmed by {entry.confirmed_by.name}"] if entry.confirmed_by else []),
        *([f"{entry.state} by {entry.closed_by.name}"] if entry.closed_by else []),
    ]


def _shows_dice(entry: Entry) -> bool:
    # Whether an enemy had to roll would give away a waiting hit's result.
    return any("(" in effect.report.roll for effect in entry.subjects) or entry.kind == "roll"


def footer(entry: Entry) -> str:
    return " · ".join([f"#{entry.number}", *credit(entry)])
