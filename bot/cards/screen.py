"""The GM's view: the board with every number."""

from bot import view
from bot.cards import board, log, turn
from bot.cards.card import SPENT, Card, Embed, Row, in_rows
from bot.records import Entry, Fight
from bot.store.table import Table

MOST_FIGHTS = 3
BOARDS_LENGTH = 3000  # All the boards on a screen share this many characters.
INBOX_LENGTH = 2000


async def glance(fight: Fight, table: Table) -> Card:
    """Show the GM the board, with the moves of any hidden character whose turn it is, which no public card has."""
    rows: list[Row] = []
    if table.unseen.intersection(fight.order.active):
        buttons, menus = await turn.moves(fight, table, view.GM)
        rows = [*menus, *in_rows(buttons)]
    return Card([board.embed(fight, table, view.GM)], rows, private=True)


def card(entry: Entry, table: Table) -> Card:
    if table.campaign.screen_card != entry.number:
        return Card([Embed("This screen is closed", "/gm settings with screen opens another.", SPENT)])
    newest_first = sorted(table.fights.values(), key=lambda fight: -fight.board)
    fights = newest_first[:MOST_FIGHTS]
    boards = [board.embed(fight, table, view.GM, BOARDS_LENGTH // len(fights)) for fight in fights]
    if not boards:
        boards = [Embed("⚔️ No fight", colour=SPENT)]
    waiting = table.inbox()
    shown = waiting[: log.INBOX_PAGE]
    title = "Waiting for you"
    if len(waiting) > len(shown):
        title += f" ({len(waiting) - len(shown)} more in /gm inbox)"
    inbox = Embed(title, log.decisions(shown, here=0, limit=INBOX_LENGTH))
    return Card([*boards, inbox], log.decision_rows(shown, "", entry.number))
