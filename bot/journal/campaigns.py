"""Making campaigns, giving them channels and GMs, and moving characters between them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.journal import effects, lookup, roster
from bot.journal.roster import Arrival
from bot.journal.sitting import Sitting, all_unseen
from bot.records import Campaign
from bot.records.events import Admit, Depart
from bot.store import campaigns as stored
from bot.store.table import name_of
from rules import limits, names
from rules.refusal import Refused
from rules.wording import quoted, series


@dataclass(frozen=True)
class Ground:
    """A channel, or a category with the channels in it."""

    id: int
    category: int = 0  # Of a channel.
    channels: Collection[int] = ()


async def known(sitting: Sitting) -> dict[int, Campaign]:
    """Each has its name filled in."""
    found = {0: Campaign()}
    for id_, data in (await stored.records(sitting.table)).items():
        found[id_] = Campaign()
        with suppress(ValueError):
            found[id_] = Campaign.model_validate_json(data)
    return {id_: campaign.but(name=name_of(campaign, id_)) for id_, campaign in found.items()}


async def find(sitting: Sitting, typed: str) -> Sitting:
    all_ = await known(sitting)
    for id_, campaign in all_.items():
        if names.key(campaign.name) == names.key(names.unlabelled(typed)):
            return await sitting.beside(id_)
    raise Refused(f"No campaign is named {quoted(typed)}. Try {series([c.name for c in all_.values()][:10], 'or')}.")


def require_right(sitting: Sitting, to: str) -> None:
    if not (sitting.caller and sitting.caller.manages_server):
        sitting.require_gm(to)


async def _new_name(sitting: Sitting, typed: str, of: int | None = None) -> str:
    name = names.label(typed)
    if any(names.key(one.name) == names.key(name) for id_, one in (await known(sitting)).items() if id_ != of):
        raise Refused(f"There is already a campaign named {name}. Pick another name.")
    return name


async def create(sitting: Sitting, name: str, ground: Ground) -> str:
    all_, numbering = await known(sitting), sitting.table.numbering
    if not sitting.gm:
        require_right(await sitting.beside(0), "create a campaign")
    if len(all_) >= limits.CAMPAIGNS:
        raise Refused(f"A server holds at most {limits.CAMPAIGNS} campaigns. Make room with /campaign delete.")
    campaign = Campaign(name=await _new_name(sitting, name), gms=(sitting.actor.id,), last_gm=sitting.actor.id)
    numbering.server = numbering.server.but(last_campaign=max(numbering.server.last_campaign, *all_) + 1)
    new = await sitting.beside(numbering.server.last_campaign)
    new.table.campaign = campaign
    await _assign(sitting, ground, new.table.id)
    return campaign.name


async def use(sitting: Sitting, name: str, ground: Ground) -> str:
    chosen = await find(sitting, name)
    require_right(chosen, "give it a channel")
    await _assign(sitting, ground, chosen.table.id)
    return chosen.table.name


async def leave(sitting: Sitting, ground: Ground) -> str:
    """Gives the name of the campaign that it falls back to."""
    places = await stored.places(sitting.table)
    if ground.id not in places:
        advice = "Use category:True, or /campaign use." if ground.category in places else "/campaign list shows all."
        raise Refused(f"No campaign was given this {'category' if ground.channels else 'channel'} itself. {advice}")
    require_right(await sitting.beside(places[ground.id]), "take a channel from it")
    await _assign(sitting, ground, None)
    return (await known(sitting))[places.get(ground.category, 0)].name


async def _assign(sitting: Sitting, ground: Ground, campaign: int | None) -> None:
    places = await stored.places(sitting.table)
    old = places.get(ground.id, places.get(ground.category, 0))
    if old == campaign and ground.id in places:
        raise Refused("That campaign is already played here.")
    if old != (places.get(ground.category, 0) if campaign is None else campaign):
        if old:
            require_right(await sitting.beside(old), "take a channel from it")
        if {ground.id, *(id_ for id_ in ground.channels if id_ not in places)} & await stored.busy(sitting.table):
            raise Refused("A channel with a fight or a waiting roll cannot change campaign. Finish that first.")
    stored.assign(sitting.table, ground.id, campaign)


def set_gm(sitting: Sitting, ids: list[int], *, remove: bool) -> None:
    require_right(sitting, "choose its GMs")
    campaign = sitting.table.campaign
    gms = [id_ for id_ in campaign.gms if id_ not in ids] + ([] if remove else ids)
    if remove and not set(ids) <= set(campaign.gms):
        raise Refused("That member or role was not made a GM with /campaign gm. /campaign list shows who was.")
    if sitting.table.id and not gms:
        raise Refused("A campaign needs a GM. Add another first.")
    if len(gms) > limits.CAMPAIGN_GMS:
        raise Refused(f"A campaign lists at most {limits.CAMPAIGN_GMS} GMs. Use a role instead.")
    sitting.update(gms=gms, last_gm=0 if remove and campaign.last_gm in ids else campaign.last_gm)


async def rename(sitting: Sitting, name: str) -> str:
    require_right(sitting, "rename it")
    sitting.update(name=await _new_name(sitting, name, sitting.table.id))
    return sitting.table.name


async def move(sitting: Sitting, typed: str, to: str) -> tuple[list[str], str]:
    """Gives the names that players may know of, and that of the campaign. A character has a new id there."""
    require_right(sitting, "move its characters")
    there = await find(sitting, to)
    require_right(there, "move characters into it")
    if there is sitting:
        raise Refused(f"This channel already plays {there.table.name}. Name another campaign.")
    moving = lookup.several(sitting, typed)
    for one in moving:
        if one.npc and not (sitting.gm and there.gm):
            raise Refused(f"{one.name} is the GM's character, so only a GM of both campaigns can move it.")
        if sitting.table.fight_of(one.id) or any(
            one.id in e.concerned for e in sitting.table.entries.values() if e.pending
        ):
            raise Refused(f"{one.name} is in a fight, or has a roll waiting. Finish that first.")
    lasting: dict[str, Any] = {"private": True, "irreversible": True, "secret": all_unseen(moving)}
    arrivals = [Arrival(one.sheet.packed(), one.owner, hidden=one.unseen) for one in moving]
    effects.happen(there, Admit(type="move_in", newcomers=roster.newcomers(there, arrivals, ())), **lasting)
    effects.happen(sitting, Depart(type="move_out", targets=tuple(one.id for one in moving)), **lasting)
    return [one.name for one in moving if not one.unseen], there.table.name
