"""Removing a member, or a whole campaign's game, from the records. The cleaner then goes through the log."""

from bot.journal import effects, lookup
from bot.journal.acting import rulings
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import Depart, Request
from bot.records.table import FORMER_MEMBER, Absence, Campaign
from bot.store import cards, jobs
from bot.store.jobs import Job


def order_forgetting(transaction: Transaction) -> Job:
    job = Job(transaction.table.guild, "forget", transaction.member.id, jobs.EVERYTHING)
    jobs.order(transaction.table, job)
    return job


def forget(transaction: Transaction, member: int) -> int:
    """Take a member out of one campaign as it is now. Return how many characters were deleted."""
    table = transaction.table
    campaign = table.campaign
    characters = lookup.own(transaction, member)
    for entry in table.log.pending():
        if entry.member.id == member and entry.request:
            _disown(transaction, entry, entry.request, {character.id for character in characters})
    if characters:
        event = Depart(targets=tuple(character.id for character in characters))
        effects.happen(transaction, event, title="A member's characters are removed", private=True, irreversible=True)
    for fight in list(table.fights.values()):
        if fight.gm == member:
            table.put_fight(fight.channel, fight.but(gm=0))
    transaction.update(
        gms=[id_ for id_ in campaign.gms if id_ != member],
        tipped=[id_ for id_ in campaign.tipped if id_ != member],
        last_gm=0 if campaign.last_gm == member else campaign.last_gm,
        current={owner: id_ for owner, id_ in campaign.current.items() if owner != member},
        players={id_: name for id_, name in campaign.players.items() if id_ != member},
        away=_absences_without(campaign, member),
        audiences=_audiences_without(campaign, member),
    )
    return len(characters)


def _absences_without(campaign: Campaign, member: int) -> dict[int, Absence]:
    absences = {}
    for id_, absence in campaign.away.items():
        if id_ != member:
            absences[id_] = absence.but(deputy=0) if absence.deputy == member else absence
    return absences


def _audiences_without(campaign: Campaign, member: int) -> dict[int, dict[int, bool]]:
    audiences = {}
    for channel, audience in campaign.audiences.items():
        # An audience that keeps this member out is dropped whole, since what remained of it would let them in.
        if audience.get(member, True):
            audiences[channel] = {id_: allowed for id_, allowed in audience.items() if id_ != member}
    return audiences


def _disown(transaction: Transaction, entry: Entry, request: Request, leaving: set[int]) -> None:
    """Withdraw a forgotten member's waiting entry, or leave it waiting without their name.

    A roll for someone else's character goes on waiting, or being forgotten would be a way to cancel it.
    """
    for_another = not leaving.issuperset(request.targets) and leaving.isdisjoint(request.actors)
    if for_another and (entry.rolled or request.action.answers):
        entry.member = FORMER_MEMBER.but(gm=entry.member.gm)
        transaction.table.changes.revise(entry)
    else:
        rulings.close(transaction, entry, "withdrawn")
        entry.ruling.closed_by = FORMER_MEMBER


async def erase(transaction: Transaction, *, for_good: bool) -> tuple[Job, list[tuple[int, int]]]:
    """Erase a campaign. Return the job that removes its log, and the channel and message of each card to close."""
    table = transaction.table
    numbering = table.numbering
    live = await cards.live(table)
    jobs.clear(table, for_good=for_good)
    job = Job(table.guild, "erase", table.id, table.last_moment)
    jobs.order(table, job)
    numbering.server = numbering.server.but(erased_up_to=numbering.last_number, erased_down_to=numbering.last_secret)
    if not for_good:
        # `erased_at` is one moment ahead, so that the button that did this is stale from now on.
        table.campaign = Campaign(name=table.campaign.name, gms=table.campaign.gms, erased_at=table.last_moment + 1)
        table.due = None
    table.unreadable.clear()
    transaction.settled = True
    return job, live
