"""The GM's view: the board with every number, what waits for a ruling, and the controls to run the fight."""

from bot import view
from bot.cards import board, controls, hidden_turns, inbox, openings, responses, text
from bot.cards.card import SPENT, Button, Card, Embed, Row, button_id, in_rows
from bot.cards.controls import Controls
from bot.journal.combat.turns import hold_on
from bot.records.entry import Entry
from bot.records.table import Fight
from bot.responses import Offered
from bot.store import workload
from bot.store.table import Table

MOST_FIGHTS = 3
BOARDS_LENGTH = 3000  # All the boards on a screen share this many characters.
INBOX_LENGTH = 2000
OPENINGS_LENGTH = 600


async def glance(fight: Fight, table: Table) -> Card:
    """Draw the GM's private view of one fight. It has the moves of a hidden character, which no public card has."""
    embeds = [await workload.run(table, board.embed, fight, table, view.GM, BOARDS_LENGTH)]
    if table.log.inbox():
        embeds.append(_waiting(table, here=fight.channel))
    rulings = inbox.compact_rows(table.log.inbox(), "inbox-", inbox.IN_GLANCE)
    return await _with_controls(Card(embeds, rulings, private=True), [fight], table)


async def card(entry: Entry, table: Table) -> Card:
    if table.campaign.screen_card != entry.number:
        return Card([Embed("This screen is closed", "/gm settings with screen opens another.", SPENT)])
    newest_first = sorted(table.fights.values(), key=lambda fight: -fight.board)
    fights = newest_first[:MOST_FIGHTS]
    boards = [
        await workload.run(table, board.embed, fight, table, view.GM, BOARDS_LENGTH // len(fights)) for fight in fights
    ]
    if not boards:
        boards = [Embed("⚔️ No fight", colour=SPENT)]
    rulings = inbox.compact_rows(table.log.inbox(), "", entry.number)
    heading = f"The screen of {text.bold(table.name)}" if table.numbering.server.last_campaign else ""
    return await _with_controls(Card([*boards, _waiting(table, here=0)], rulings, content=heading), fights, table)


def _waiting(table: Table, here: int) -> Embed:
    waiting = table.log.inbox()
    shown = waiting[: inbox.PAGE]
    title = "Waiting for you"
    if len(waiting) > len(shown):
        title += f" ({len(waiting) - len(shown)} more in /gm inbox)"
    return Embed(title, inbox.decisions(shown, here, limit=INBOX_LENGTH))


async def _with_controls(card: Card, fights: list[Fight], table: Table) -> Card:
    entries = await openings.recent(fights[0], table) if len(fights) == 1 else []
    open_now = openings.of(fights[0], table, entries) if len(fights) == 1 else []
    if open_now:
        card.embeds.append(Embed("Open to you", text.fit(openings.lines(open_now), OPENINGS_LENGTH)))
    card.rows = await _rows(card.rows, fights, table, openings.answers(entries, table), openings.buttons(open_now))
    return card


async def _rows(
    rulings: list[Row], fights: list[Fight], table: Table, offers: list[Offered], open_now: list[Button]
) -> list[Row]:
    if len(fights) > 1:
        labels = [f"End turn: {view.GM.whose_turn(table, one)}" if one.order.turn else "Begin" for one in fights]
        ends = [
            Button(controls.next_id(fight, table), text.cut(label, controls.LABEL_LENGTH))
            for fight, label in zip(fights, labels, strict=True)
        ]
        return [*rulings, *in_rows(ends)]
    if not fights:
        return rulings
    (fight,) = fights
    if hold := hold_on(table, fight):
        return [*rulings, [Button(button_id("go-on", hold.number), "Go on regardless")]]
    begin = Controls(end_turn=[Button(controls.next_id(fight, table), "Next", "primary")])
    offered = await controls.of(fight, table, view.GM) if fight.order.turn else begin
    own = [
        *open_now,
        *responses.buttons(offers, numbered=True),
        *hidden_turns.buttons(fight, table),
        *controls.between_turns(fight, table),
    ]
    return offered.rows([*rulings, *responses.passes(offers)], own, [])
