"""A player who is away, with or without a deputy."""

from bot.journal import turns
from bot.journal.sitting import Sitting
from bot.records import Entry
from bot.records.events import Away
from bot.records.table import Absence
from rules.refusal import Refused
from rules.wording import counted

DAY = 24 * 3600


def leave(sitting: Sitting, days: int, deputy: int | None) -> Entry:
    table, member = sitting.table, sitting.actor.id
    if not days:
        if member not in table.campaign.away:
            raise Refused("You are not away. Give days above 0 to go.")
        come_back(sitting)
        return sitting.new_entry(Away(), title="is back")
    if deputy == member:
        raise Refused("You cannot be your own deputy. Pick someone else, or leave it out.")
    sitting.update(away={**table.campaign.away, member: Absence(until=sitting.now + days * DAY, deputy=deputy or 0)})
    meanwhile = (
        "Their deputy is pinged for their turns, and may act for them." if deputy else "Their turns pass at once."
    )
    lines = [meanwhile, "Any action of theirs ends this, as does /away days:0."]
    title = f"is away for {counted(days, 'day')}"
    entry = sitting.new_entry(Away(), title=title, lines=lines, pings=[deputy or 0])
    for fight in list(table.fights.values()):
        table.touched[fight.turn] = fight.channel
        own = [character for character in table.active(fight) if character.owner == member]
        others = set(fight.order.ids) - table.fallen(fight) - set(turns.absent(table, fight))
        if own and others and not deputy and not turns.hold_on(table, fight):
            turns.end(sitting.by_itself(), fight, own)
    return entry


def come_back(sitting: Sitting) -> None:
    sitting.update(away={id_: one for id_, one in sitting.table.campaign.away.items() if id_ != sitting.actor.id})
