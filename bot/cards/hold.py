"""A turn, a rest or a fatal roll that waits for the GM's ruling on earlier rolls."""

from bot import view
from bot.cards import text
from bot.cards.card import Button, Card, Embed, Row, button_id
from bot.cards.credit import ruling_buttons
from bot.records import Entry
from bot.store.table import Table
from bot.view import Account

AT_ONCE = 4


def card(entry: Entry, account: Account, table: Table) -> Card:
    rolls = [roll for number in entry.ruling.held_by[:AT_ONCE] if (roll := table.entries.get(number))]
    lines = ["This was rolled first, and would change it:"]
    for roll in rolls:
        # Another channel's cards may not be for these readers.
        here = roll.channel == entry.channel
        summary = text.escaped_within(view.PUBLIC.account(roll).summary, 200) if here else "in another channel"
        lines.append(f"**#{roll.number}** {summary}")
    lines.append("Play goes on by itself once the GM has ruled.")
    rows: list[Row] = [ruling_buttons("confirm", "reject", roll.number, entry.number) for roll in rolls]
    rows.append([Button(button_id("go-on", entry.number), "Go on regardless")])
    pings = list(filter(None, entry.delivery.pings))
    content = "".join(f"<@{member}>, this is yours to decide." for member in pings)
    return Card([Embed(text.title(f"⏸️ Held: {account.summary}"), "\n".join(lines))], rows, content, pings)
