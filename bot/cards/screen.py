"""The GM's view: the board with every number."""

from bot import view
from bot.cards import board, log, turn
from bot.cards.card import SPENT, Card, Embed, Row, in_rows
from bot.records import Entry, Fight
from bot.store.table import Table

FIGHTS = 3
ROOM = 3000  # Characters for all their boards. What waits has the rest of the message.


async def glance(fight: Fight, table: Table) -> Card:
    """With the moves of any hidden character whose turn it is, which no public card has."""
    rows: list[Row] = []
    if table.unseen.intersection(fight.order.active):
        buttons, menus = await turn.moves(fight, table, view.GM)
        rows = [*menus, *in_rows(buttons)]
    return Card([board.embed(fight, table, view.GM)], rows, private=True)


def card(entry: Entry, table: Table) -> Card:
    if table.campaign.screen_card != entry.number:
        return Card([Embed("This screen is closed", "/gm settings with screen opens another.", SPENT)])
    fights = sorted(table.fights.values(), key=lambda fight: -fight.board)[:FIGHTS]
    embeds = [board.embed(fight, table, view.GM, ROOM // len(fights)) for fight in fights]
    shown = table.inbox()[: log.INBOX_PAGE]
    rows = log.decision_rows(shown, "", entry.number)
    more = len(table.inbox()) - len(shown)
    waiting = Embed(f"Waiting for you{f' ({more} more in /gm inbox)' if more else ''}", log.decisions(shown, 0, 2000))
    return Card([*(embeds or [Embed("⚔️ No fight", colour=SPENT)]), waiting], rows)
