"""A turn, a rest or a fatal roll that waits for the GM's ruling on earlier rolls."""

from bot import view
from bot.cards import text
from bot.cards.card import Button, Card, Embed, Row, button_id
from bot.cards.credit import ruling_buttons
from bot.records.entry import Entry
from bot.store.table import Table
from bot.view import Account

MOST_ROLLS = 4  # Each roll has a row of buttons, and the fifth and last row is for going on regardless.
SUMMARY_LENGTH = 200


def card(entry: Entry, account: Account, table: Table) -> Card:
    numbers = entry.ruling.held_by[:MOST_ROLLS]
    rolls = [table.log.entries[number] for number in numbers if number in table.log.entries]
    lines = ["This was rolled first, and would change it:"]
    for roll in rolls:
        if roll.channel == entry.channel:
            summary = text.escaped_within(view.PUBLIC.account(roll).summary, SUMMARY_LENGTH)
        else:
            # Another channel's cards may not be for these readers.
            summary = "in another channel"
        lines.append(f"**#{roll.number}** {summary}")
    lines.append("Play goes on by itself once the GM has ruled.")
    rows: list[Row] = [ruling_buttons("confirm", "reject", roll.number, entry.number) for roll in rolls]
    rows.append([Button(button_id("go-on", entry.number), "Go on regardless")])
    pings = [member for member in entry.delivery.pings if member]
    content = "".join(f"<@{member}>, this is yours to decide." for member in pings)
    embed = Embed(text.title(f"⏸️ Held: {account.summary}"), "\n".join(lines))
    return Card([embed], rows, content, pings)
