"""Making campaigns, giving them channels and GMs, and moving characters between them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.journal import effects, lookup
from bot.journal.characters import roster
from bot.journal.characters.roster import Arrival
from bot.journal.transaction import Transaction, all_hidden
from bot.play import summoning
from bot.records.events import Admit, Depart
from bot.records.table import Campaign, Character
from bot.store import campaigns as stored
from bot.store.table import Table, name_of
from rules.core import export, limits, names
from rules.core.refusal import Refused
from rules.core.wording import quoted, series

_NAMES_SUGGESTED = 10


@dataclass(frozen=True)
class Ground:
    """A channel, or a category with the channels in it."""

    id: int
    category: int = 0  # Only a channel has a category.
    channels: Collection[int] = ()


async def known(transaction: Transaction) -> dict[int, Campaign]:
    """Return the server's campaigns by id. One that has no name, or cannot be read, gets its default name."""
    found = {0: Campaign()}
    for id_, data in (await stored.records(transaction.table)).items():
        found[id_] = Campaign()
        with suppress(ValueError):
            found[id_] = Campaign.model_validate_json(data)
    return {id_: campaign.but(name=name_of(campaign, id_)) for id_, campaign in found.items()}


async def find(transaction: Transaction, typed: str) -> Transaction:
    campaigns = await known(transaction)
    for id_, campaign in campaigns.items():
        if names.key(campaign.name) == names.key(names.unlabelled(typed)):
            return await transaction.beside(id_)
    suggested = [campaign.name for campaign in campaigns.values()][:_NAMES_SUGGESTED]
    raise Refused(f"No campaign is named {quoted(typed)}. Try {series(suggested, 'or')}.")


def require_right(transaction: Transaction, to: str) -> None:
    if not (transaction.caller and transaction.caller.manages_server):
        transaction.require_gm(to)


async def _new_name(transaction: Transaction, typed: str, renaming: int | None = None) -> str:
    name = names.label(typed)
    for id_, campaign in (await known(transaction)).items():
        if id_ != renaming and names.key(campaign.name) == names.key(name):
            raise Refused(f"There is already a campaign named {name}. Pick another name.")
    return name


async def create(transaction: Transaction, name: str, ground: Ground) -> str:
    campaigns = await known(transaction)
    if not transaction.gm:
        require_right(await transaction.beside(0), "create a campaign")
    if len(campaigns) >= limits.CAMPAIGNS:
        raise Refused(f"A server holds at most {limits.CAMPAIGNS} campaigns. Make room with /campaign delete.")
    campaign = Campaign(
        name=await _new_name(transaction, name), gms=(transaction.member.id,), last_gm=transaction.member.id
    )
    numbering = transaction.table.numbering
    new_id = max(numbering.server.last_campaign, *campaigns) + 1
    numbering.server = numbering.server.but(last_campaign=new_id)
    new_transaction = await transaction.beside(new_id)
    new_transaction.table.campaign = campaign
    await _assign(transaction, ground, new_transaction.table.id)
    return campaign.name


async def use(transaction: Transaction, name: str, ground: Ground) -> str:
    chosen = await find(transaction, name)
    require_right(chosen, "give it a channel")
    await _assign(transaction, ground, chosen.table.id)
    return chosen.table.name


async def leave(transaction: Transaction, ground: Ground) -> str:
    """Take a channel or category out of its campaign. Return the name of the campaign that it falls back to."""
    places = await stored.places(transaction.table)
    if ground.id not in places:
        advice = "Use category:True, or /campaign use." if ground.category in places else "/campaign list shows all."
        raise Refused(f"No campaign was given this {'category' if ground.channels else 'channel'} itself. {advice}")
    require_right(await transaction.beside(places[ground.id]), "take a channel from it")
    await _assign(transaction, ground, None)
    campaigns = await known(transaction)
    fallback = places.get(ground.category, 0)
    return campaigns[fallback].name


async def _assign(transaction: Transaction, ground: Ground, campaign: int | None) -> None:
    places = await stored.places(transaction.table)
    inherited = places.get(ground.category, 0)
    old = places.get(ground.id, inherited)
    new = inherited if campaign is None else campaign
    if old == campaign and ground.id in places:
        raise Refused("That campaign is already played here.")
    if old != new:
        if old:
            require_right(await transaction.beside(old), "take a channel from it")
        # A channel that was given a campaign of its own does not follow its category.
        following = {channel for channel in ground.channels if channel not in places}
        busy = await stored.busy(transaction.table)
        if ground.id in busy or following & busy:
            raise Refused("A channel with a fight or a waiting roll cannot change campaign. Finish that first.")
    stored.assign(transaction.table, ground.id, campaign)


def set_gm(transaction: Transaction, ids: list[int], *, remove: bool) -> None:
    require_right(transaction, "choose its GMs")
    campaign = transaction.table.campaign
    gms = [id_ for id_ in campaign.gms if id_ not in ids]
    if not remove:
        gms += ids
    if remove and not set(ids) <= set(campaign.gms):
        raise Refused("That member or role was not made a GM with /campaign gm. /campaign list shows who was.")
    if transaction.table.id and not gms:
        raise Refused("A campaign needs a GM. Add another first.")
    if len(gms) > limits.CAMPAIGN_GMS:
        raise Refused(f"A campaign lists at most {limits.CAMPAIGN_GMS} GMs. Use a role instead.")
    transaction.update(gms=gms, last_gm=0 if remove and campaign.last_gm in ids else campaign.last_gm)


async def rename(transaction: Transaction, name: str) -> str:
    require_right(transaction, "rename it")
    transaction.update(name=await _new_name(transaction, name, transaction.table.id))
    return transaction.table.name


async def move(transaction: Transaction, typed: str, to: str) -> tuple[list[str], str]:
    """Move characters to another campaign, in which they get new ids.

    Return the names of those that players may know of, and the name of that campaign.
    """
    require_right(transaction, "move its characters")
    destination = await find(transaction, to)
    require_right(destination, "move characters into it")
    if destination is transaction:
        raise Refused(f"This channel already plays {destination.table.name}. Name another campaign.")
    moving = lookup.several(transaction, typed)
    moving += [one for one in summoning.of(transaction.table, [one.id for one in moving]) if one not in moving]
    for character in moving:
        if character.npc and not (transaction.gm and destination.gm):
            raise Refused(f"{character.name} is the GM's character, so only a GM of both campaigns can move it.")
        if _is_busy(transaction.table, character):
            raise Refused(f"{character.name} is in a fight, or has a roll waiting. Finish that first.")
    entry_fields: dict[str, Any] = {"private": True, "irreversible": True, "secret": all_hidden(moving)}
    arrivals = [
        Arrival(export.packed(character.sheet), character.owner, hidden=character.hidden) for character in moving
    ]
    newcomers = roster.newcomers(destination, arrivals, ())
    effects.happen(destination, Admit(type="move_in", newcomers=newcomers), **entry_fields)
    effects.happen(
        transaction, Depart(type="move_out", targets=tuple(character.id for character in moving)), **entry_fields
    )
    return [character.name for character in moving if not character.hidden], destination.table.name


def _is_busy(table: Table, character: Character) -> bool:
    if table.fight_of(character.id):
        return True
    return any(character.id in entry.concerned for entry in table.log.pending())
