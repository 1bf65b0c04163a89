"""A player who is away, with or without a deputy."""

from bot import view
from bot.journal.combat import turns
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import Away
from bot.records.table import Absence
from rules.core.refusal import Refused
from rules.core.wording import counted

DAY = 24 * 3600


def leave(transaction: Transaction, days: int, deputy: int | None) -> Entry:
    campaign = transaction.table.campaign
    member = transaction.member.id
    if not days:
        if member not in campaign.away:
            raise Refused("You are not away. Give days above 0 to go.")
        come_back(transaction)
        return transaction.new_entry(Away(), title="is back")
    if deputy == member:
        raise Refused("You cannot be your own deputy. Pick someone else, or leave it out.")
    absence = Absence(until=transaction.now + days * DAY, deputy=deputy or 0)
    transaction.update(away={**campaign.away, member: absence})
    meanwhile = (
        "Their deputy is pinged for their turns, and may act for them." if deputy else "Their turns pass at once."
    )
    lines = [meanwhile, "Any action of theirs ends this, as does /away days:0."]
    title = f"is away for {counted(days, 'day')}"
    entry = transaction.new_entry(Away(), title=title, lines=lines, pings=[absence.deputy])
    table = transaction.table
    for fight in list(table.fights.values()):
        table.changes.touched[fight.turn] = fight.channel
        acting_now = [character for character in view.PUBLIC.acting(table, fight) if character.owner == member]
        acting_now = turns.free_to_end(table, fight, acting_now)
        still_playing = set(fight.order.ids) - table.fallen(fight) - set(turns.absent(table, fight))
        if acting_now and still_playing and not deputy:
            turns.end(transaction.by_itself(), fight, acting_now)
    return entry


def come_back(transaction: Transaction) -> None:
    away = transaction.table.campaign.away
    transaction.update(away={member: absence for member, absence in away.items() if member != transaction.member.id})
