"""The list of a server's campaigns, and the notice of a change to one."""

from bot.cards import text
from bot.cards.card import Card, Embed
from bot.records.table import Campaign

NOTICE_LENGTH = 2000
MENTIONS = (25, 2, 0)  # Each shorter version of the list names this many channels and GMs for a campaign.


def change(words: str, by: str) -> Card:
    """Draw the notice of a change to a campaign. It is public, so that nobody's game changes hands unnoticed."""
    return Card([Embed("Campaigns", text.escaped_within(words, NOTICE_LENGTH), footer=f"by {by}")])


def listing(campaigns: dict[int, Campaign], places: dict[int, int], roles: set[int], here: int) -> Card:
    """Draw the list of campaigns. `places` maps each channel and category that the reader can see to its campaign."""

    def version(mentions: int) -> list[str]:
        lines = []
        for id_, campaign in campaigns.items():
            marker = " ◀ here" if id_ == here else ""
            lines.append(f"{text.bold(campaign.name)}{marker}")
            if mentions:
                channels = _channels(id_, places, mentions)
                gms = _gms(id_, campaign, roles, mentions)
                lines.append(text.under(f"{channels} · GM: {gms}"))
        return lines

    return Card([Embed("Campaigns", text.fullest(map(version, MENTIONS)))], private=True)


def _channels(campaign_id: int, places: dict[int, int], limit: int) -> str:
    channels = [f"<#{place}>" for place, owner in places.items() if owner == campaign_id]
    shown = channels[:limit]
    is_default_campaign = not campaign_id
    if is_default_campaign:
        shown.append("every other channel")
    return ", ".join(shown) or "no channel here"


def _gms(campaign_id: int, campaign: Campaign, roles: set[int], limit: int) -> str:
    ids = [id_ for id_ in (*campaign.gms, campaign.settings.role) if id_]
    shown = [f"<@&{id_}>" if id_ in roles else f"<@{id_}>" for id_ in ids[:limit]]
    is_default_campaign = not campaign_id
    if is_default_campaign and not campaign.settings.role:
        shown.append("the server's GMs")
    return ", ".join(shown) or "none"
