"""The card of any entry."""

from dataclasses import replace

from bot import responses, view
from bot.cards import board, controls, hold, library, outcome, prompt, recap, screen, text, turn
from bot.cards import features as feature_cards
from bot.cards import responses as response_cards
from bot.cards.card import SPENT, Button, Card, Embed, button_id, in_rows
from bot.cards.controls import Controls
from bot.cards.credit import footer, ruling_buttons
from bot.cards.state import one_line, played_by
from bot.journal.past.recap import recap as read_recap
from bot.journal.transaction import called
from bot.play.fights import current_turn
from bot.records.entry import Entry
from bot.records.events import Advance, Ask, EndFight, Fix, PlainRoll, Screen, StartFight, Summary
from bot.records.table import Fight
from bot.store import history, workload
from bot.store.table import Table
from bot.view import Account, Outcome, Question, View

CONFIRM = "✅"
REJECT = "❌"

MOST_PINGS = 25
MOST_NEW_HITS = 2
SUMMARY_LENGTH = 220
REASON_LENGTH = 200


async def card(entry: Entry, table: Table) -> Card:
    audience = view.of(entry)
    entry = audience.version(entry)
    account = await workload.run(table, audience.account, entry)
    match entry.event:
        case _ if entry.state == "held":
            result = hold.card(entry, account, table)
            await _add_controls(result, entry, table, [], [])
        case StartFight():
            result = await board.card(entry, table)
        case Screen():
            result = await screen.card(entry, table)
        case Summary():
            starts = await history.fights(table, entry.channel, entry.moment, limit=1)
            story = await read_recap(table, starts[0]) if starts else None
            result = recap.card(story)
            if any(character.sheet.offers_rests for character in table.characters()):
                result.rows.append([Button("short-rest", "Short rest"), Button("long-rest", "Long rest")])
        case Ask():
            result = Card([prompt.embed(account.questions[0])], prompt.rows(account.questions))
            _ping(result, entry.delivery.pings, entry.event.call)
            await _add_controls(result, entry, table, [], [])
        case _:
            result = await _ordinary_card(entry, account, table, audience)
    result.embeds[0].footer = footer(entry, account)
    result.number, result.waits = entry.number, entry.waiting
    if older := result.as_older:
        older.number, older.waits = result.number, result.waits
        older.embeds[0].footer, older.content = result.embeds[0].footer, result.content
    result.private = not entry.posted
    result.campaign, result.last_number = table.id, table.numbering.last_number
    return result


async def _add_controls(card: Card, entry: Entry, table: Table, before: list[Button], after: list[Button]) -> None:
    """Give a card its own buttons and, if it is a live turn's card or the newest in a fight, the turn's controls."""
    # An attack's card has an Again of its own, once the attack is real.
    is_an_attack = bool(entry.request and entry.request.action.again())
    again = controls.again_button(entry, table, view.of(entry)) if is_an_attack and entry.state == "applied" else None
    fight = turn.live_fight(entry, table)
    if not fight and (fight := await controls.newest_fight(entry, table)):
        main = card.embeds[0]
        older_rows = Controls().with_again(again).rows(card.rows, before, after)
        card.as_older = Card([replace(main), *card.embeds[1:]], older_rows)
        main.description = "\n".join(filter(None, [main.description, await controls.whose_turn(entry, fight, table)]))
    if fight:
        offered = await controls.of(fight, table, view.of(entry))
    elif isinstance(entry.event, Advance) and entry.result.turn and entry.stands:
        # The card that began a turn keeps End turn, and a late press is told whose turn it is now.
        offered = Controls(end_turn=[Button(button_id("next", entry.result.turn.entry), "End turn", "primary")])
    else:
        offered = Controls()
    if is_an_attack:
        offered = offered.with_again(again)
    card.rows = offered.rows(card.rows, before, after)


def _ping(card: Card, members: list[int], words: str) -> None:
    pings = [member for member in members if member]
    if pings:
        card.pings = pings[:MOST_PINGS]
        mentions = " ".join(f"<@{member}>" for member in card.pings)
        card.content = f"{mentions}, {words}"


async def _ordinary_card(entry: Entry, account: Account, table: Table, audience: View) -> Card:
    fight = turn.live_fight(entry, table)
    shown_turn = current_turn(table, fight, audience) if fight else entry.result.turn
    if shown_turn:
        account = turn.updated_account(entry, account, shown_turn, fight, table, audience)

    main = await workload.run(table, outcome.embed, entry, account)
    if shown_turn and entry.state == "applied":
        last_lines = turn.lines(entry, shown_turn, is_live=bool(fight))
    else:
        last_lines = _ruling_lines(entry)
    main.description = "\n".join(filter(None, [main.description, *last_lines]))
    if not entry.stands:
        main.title = f"{entry.state.capitalize()}: ~~{text.escaped_within(account.summary, SUMMARY_LENGTH)}~~"
        main.colour = SPENT
        result = Card([main])
        await _add_controls(result, entry, table, [], [])
        return result

    questions = [question for question in account.questions if _has_own_embed(question, account)]
    prompts = [prompt.embed(question) for question in prompt.foremost(questions)]
    embeds = prompt.folded_into(main, prompts) if shown_turn else [main, *prompts]
    result = Card(embeds, prompt.rows(account.questions))
    result.rows += feature_cards.question_after(entry, table, audience)
    await _add_controls(result, entry, table, _entry_buttons(entry, account, table, audience), _last_buttons(entry))
    if entry.library and entry.state == "applied":
        library.show_what_was_read(result, entry)
    if len(account.outcomes) == 1 and not shown_turn:
        result.content = _new_owner(account.outcomes[0])
    if entry.state == "applied" and not entry.private:
        _ping_those_concerned(result, entry, account, table, fight)
    return result


def _has_own_embed(question: Question, account: Account) -> bool:
    """Whether a prompt gets an embed of its own.

    An optional prompt has none once it is closed, nor on a group's card, where it is listed under its character.
    """
    if not question.owed.optional:
        return True
    return not question.closed and len(account.outcomes) <= 1


def _new_owner(subject: Outcome) -> str:
    same_owner = subject.was and subject.was.owner == subject.figure.owner
    if same_owner or not subject.present:
        return ""
    return played_by(subject.figure)


def _ping_those_concerned(card: Card, entry: Entry, account: Account, table: Table, fight: Fight | None) -> None:
    members = called(table, fight) if fight else entry.delivery.pings
    acting = [subject.figure for subject in account.outcomes if not subject.passes]
    died_as_turn_began = isinstance(entry.event, Advance) and acting and all(figure.dead for figure in acting)
    _ping(card, members, "bad news." if died_as_turn_began else entry.event.call)


def _ruling_lines(entry: Entry) -> list[str]:
    if entry.waiting and entry.ruling.queued:
        return ["**Waiting** for an earlier roll to be settled. This one follows it."]
    if entry.waiting and entry.needs_a_verdict:
        yes, no = ("Confirm", "Reject") if entry.delivery.buttons else (CONFIRM, REJECT)
        return [f"**Waiting for the GM:** {yes} if it hit, {no} if it missed."]
    if entry.waiting:
        how = "Confirm or Reject" if entry.delivery.buttons else f"{CONFIRM} confirms, {REJECT} rejects"
        return [f"**Waiting for the GM:** {how}. Nothing has changed yet."]
    if entry.state == "void":
        return [f"**Nothing changed.** {text.escaped_within(entry.ruling.why, REASON_LENGTH)}"]
    if entry.state == "rejected" and entry.request and entry.request.action.answers:
        return ["**Nothing changed.** Roll again."]
    if entry.state in ("rejected", "withdrawn"):
        return ["**Nothing changed.**"]
    return []


def _entry_buttons(entry: Entry, account: Account, table: Table, audience: View) -> list[Button]:
    event = entry.event
    buttons = response_cards.buttons(responses.offered(entry, table, audience))
    if entry.waiting and isinstance(event, Fix):
        buttons.append(Button(button_id("preview", entry.number), "GM: preview"))
    if entry.reorders:
        # A miss that has become a hit may be far up the channel.
        hits = [roll for roll in table.log.waiting() if roll.ruling.fixed_by == entry.number and roll.needs_gm]
        for roll in hits[:MOST_NEW_HITS]:
            buttons += ruling_buttons("confirm", "reject", roll.number, entry.number)
    if entry.waiting and entry.delivery.buttons:
        buttons += ruling_buttons("confirm", "reject", entry.number)
    if len(account.outcomes) == 1:
        subject = account.outcomes[0]
        if again := subject.again:
            id_ = button_id(again.answer.id, again.prompt_card, subject.figure.id)
            buttons.append(Button(id_, again.answer.label, "primary"))
    buttons += controls.asked_for(entry, audience)
    if isinstance(event, PlainRoll) and event.secret and not entry.private:
        buttons.append(Button(button_id("secret", entry.number), "Show me"))
    if isinstance(event, EndFight) and event.defeated:
        buttons.append(Button(button_id("clear", entry.number), "Clear away the defeated"))
    return buttons


def _last_buttons(entry: Entry) -> list[Button]:
    buttons = []
    if outcome.leaves_out_dice(entry):
        buttons.append(Button(button_id("dice", entry.number), "Dice"))
    if entry.state == "applied" and not entry.final and not isinstance(entry.event, Advance):
        buttons.append(Button(button_id("undo", entry.number), "Undo"))
    return buttons


def for_the_caller(entry: Entry, seen: View) -> Card | None:
    """Return what the caller may know of an entry beyond what its public card says, if there is anything."""
    if entry.private:
        # Nobody asked for a correction that the bot made by itself, so it is no command's reply.
        told = entry.result.secrets if entry.reorders and seen.gm else []
        return secrets([text.plain(line) for line in told]) if told else None
    lines = [text.plain(line) for line in seen.reminders_for_gm(entry)]
    if not lines and not entry.result.secrets and not any(effect.character.hidden for effect in entry.effects):
        return None
    for subject in seen.account(entry).outcomes:
        if subject.figure.hidden:
            lines.append(one_line(subject.figure, marks_length=60, after_name=f"{text.plain(subject.headline)} · "))
            lines += [text.under(text.plain(step)) for step in subject.steps]
    lines += [text.plain(text.clip(line, outcome.ROLL_LENGTH)) for line in seen.secrets(entry)]
    return replace(secrets(lines), rows=in_rows(controls.asked_for(entry, seen, only_secret=True))) if lines else None


def secrets(lines: list[str]) -> Card:
    return Card([Embed("For your eyes only", text.fit(lines), SPENT)], private=True)
