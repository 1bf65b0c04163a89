"""The card of any entry."""

from bot import view
from bot.cards import board, hold, outcome, prompt, recap, screen, text, turn
from bot.cards.card import SPENT, Button, Card, Embed, Row, button_id
from bot.cards.credit import footer, ruling_buttons
from bot.cards.state import one_line, played_by
from bot.journal.recap import recap as read_recap
from bot.journal.sitting import called
from bot.play.fights import current_turn
from bot.records import Entry
from bot.records.events import Advance, Ask, EndFight, PlainRoll, Screen, StartFight, Summary
from bot.store import history
from bot.store.table import Table
from bot.view import Account, View

CONFIRM = "✅"
REJECT = "❌"


async def card(entry: Entry, table: Table) -> Card:
    seen = view.of(entry)
    entry = seen.version(entry)
    account = await table.run(seen.account, entry)
    match entry.event:
        case _ if entry.state == "held":
            result = hold.card(entry, account, table)
        case StartFight():
            result = board.card(entry, table)
        case Screen():
            result = screen.card(entry, table)
        case Summary():
            starts = await history.fights(table, entry.channel, entry.moment, 1)
            result = recap.card(await read_recap(table, starts[0]) if starts else None)
        case Ask():
            result = Card([prompt.embed(account.questions[0])], prompt.rows(account.questions))
            _call(result, entry.delivery.pings, entry.event.call)
        case _:
            result = await _plain_card(entry, account, table, seen)
    result.embeds[0].footer = footer(entry, account)
    result.private, result.campaign = not entry.posted, table.id
    return result


def _call(card: Card, members: list[int], words: str) -> None:
    if pings := list(filter(None, members))[:25]:
        card.pings = pings
        card.content = f"{' '.join(f'<@{member}>' for member in card.pings)}, {words}"


async def _plain_card(entry: Entry, account: Account, table: Table, seen: View) -> Card:
    fight = turn.live(entry, table)
    now = current_turn(table, fight) if fight else entry.result.turn
    if now:
        account = turn.retold(entry, account, now, fight, table, seen)
    main = await table.run(outcome.embed, entry, account)
    standing = turn.lines(entry, now, lasts=bool(fight)) if now and entry.state == "applied" else _standing(entry)
    main.description = "\n".join(filter(None, [main.description, *standing]))
    if not entry.stands:
        main.title, main.colour = f"{entry.state.capitalize()}: ~~{text.escaped_within(account.summary, 220)}~~", SPENT
        return Card([main])
    questions = account.questions
    apart = [one for one in questions if not (one.owed.optional and (one.closed or len(account.outcomes) > 1))]
    rows = prompt.rows(questions)
    if now:
        rows += await turn.rows(entry, fight, table, seen, busy=any(one.asking for one in questions))
    result = Card([main, *map(prompt.embed, prompt.foremost(apart))], [*rows, *_own_rows(entry, account)])
    if len(account.outcomes) == 1 and (only := account.outcomes[0]).present and not now:
        result.content = "" if only.was and only.was.owner == only.figure.owner else played_by(only.figure)
    if entry.state == "applied":
        acting = [one.figure for one in account.outcomes if not one.passes]
        died = isinstance(entry.event, Advance) and acting and all(figure.dead for figure in acting)
        _call(
            result, called(table, fight) if fight else entry.delivery.pings, "bad news." if died else entry.event.call
        )
    return result


def _standing(entry: Entry) -> list[str]:
    if entry.waiting and entry.ruling.queued:
        return ["**Waiting** for an earlier roll to be settled. This one follows it."]
    if entry.waiting:
        how = "Confirm or Reject" if entry.delivery.buttons else f"{CONFIRM} confirms, {REJECT} rejects"
        return [f"**Waiting for the GM:** {how}. Nothing has changed yet."]
    if entry.state == "void":
        return [f"**Nothing changed.** {text.escaped_within(entry.ruling.why, 200)}"]
    if entry.state == "rejected" and entry.request and entry.request.action.answers:
        return ["**Nothing changed.** Roll again."]
    return ["**Nothing changed.**"] if entry.state in ("rejected", "withdrawn") else []


def _own_rows(entry: Entry, account: Account) -> list[Row]:
    event, buttons = entry.event, []
    if entry.waiting and entry.delivery.buttons:
        buttons += ruling_buttons("confirm", "reject", entry.number)
    if len(account.outcomes) == 1 and (again := account.outcomes[0].again):
        buttons.append(
            Button(button_id(again[0].id, again[1], account.outcomes[0].figure.id), again[0].label, "primary")
        )
    if isinstance(event, PlainRoll) and event.secret and not entry.private:
        buttons.append(Button(button_id("secret", entry.number), "Show me"))
    if isinstance(event, EndFight) and event.defeated:
        buttons.append(Button(button_id("clear", entry.number), "Clear away the defeated"))
    if entry.state == "applied" and entry.request and entry.request.action.again():
        buttons.append(Button(button_id("again", entry.number), "Again"))
    if entry.state == "applied" and not entry.final and not isinstance(event, Advance):
        buttons.append(Button(button_id("undo", entry.number), "Undo"))
    return [buttons] if buttons else []


def for_the_caller(entry: Entry, seen: View) -> Card | None:
    """What they may know of an entry beyond what its card says."""
    if entry.private or not (entry.result.secrets or any(effect.character.unseen for effect in entry.effects)):
        return None
    lines = []
    for one in seen.account(entry).outcomes:
        if one.figure.unseen:
            lines.append(one_line(one.figure, marks=60, between=f"{text.plain(one.headline)} · "))
            lines += [text.under(text.plain(step)) for step in one.steps]
    lines += [text.plain(text.clip(line, outcome.ROLL)) for line in seen.secrets(entry)]
    return secrets(lines) if lines else None


def secrets(lines: list[str]) -> Card:
    return Card([Embed("For your eyes only", text.fit(lines), SPENT)], private=True)
