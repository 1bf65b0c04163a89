"""The GM's view: the board with every number, what waits for a ruling, and the controls to run the fight."""

from bot import view
from bot.cards import board, controls, hidden_turns, inbox, responses, text
from bot.cards.card import SPENT, Button, Card, Embed, Row, button_id, in_rows
from bot.cards.controls import Controls
from bot.journal.acting import responding
from bot.journal.combat.turns import hold_on
from bot.records.entry import Entry
from bot.records.table import Fight
from bot.store import workload
from bot.store.table import Table

MOST_FIGHTS = 3
BOARDS_LENGTH = 3000  # All the boards on a screen share this many characters.
INBOX_LENGTH = 2000


async def glance(fight: Fight, table: Table) -> Card:
    """Draw the GM's private view of one fight. It has the moves of a hidden character, which no public card has."""
    embeds = [await workload.run(table, board.embed, fight, table, view.GM, BOARDS_LENGTH)]
    if table.log.inbox():
        embeds.append(_waiting(table, here=fight.channel))
    rulings = inbox.compact_rows(table.log.inbox(), "inbox-", inbox.IN_GLANCE)
    return Card(embeds, await _with_controls(rulings, [fight], table), private=True)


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
    rows = await _with_controls(rulings, fights, table)
    heading = f"The screen of {text.bold(table.name)}" if table.numbering.server.last_campaign else ""
    return Card([*boards, _waiting(table, here=0)], rows, content=heading)


def _waiting(table: Table, here: int) -> Embed:
    waiting = table.log.inbox()
    shown = waiting[: inbox.PAGE]
    title = "Waiting for you"
    if len(waiting) > len(shown):
        title += f" ({len(waiting) - len(shown)} more in /gm inbox)"
    return Embed(title, inbox.decisions(shown, here, limit=INBOX_LENGTH))


async def _with_controls(rulings: list[Row], fights: list[Fight], table: Table) -> list[Row]:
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
    has_responses = any(character.sheet.offers_responses for character in table.characters(fight.order.ids))
    offers = await responding.open_to_gm(table, fight.channel) if has_responses else []
    own = [
        *responses.buttons(offers, numbered=True),
        *hidden_turns.buttons(fight, table),
        *controls.between_turns(fight, table),
    ]
    return offered.rows([*rulings, *responses.passes(offers)], own, [])
