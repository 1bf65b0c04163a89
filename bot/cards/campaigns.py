from bot.cards import text
from bot.cards.card import Card, Embed
from bot.records import Campaign


def change(words: str, by: str) -> Card:
    """Public, so that nobody's game changes hands unseen."""
    return Card([Embed("Campaigns", text.escaped_within(words, 2000), footer=f"by {by}")])


def listing(campaigns: dict[int, Campaign], places: dict[int, int], roles: set[int], here: int) -> Card:
    """`places` are the channels and categories that the reader can see."""

    def version(most: int) -> list[str]:
        lines = []
        for id_, campaign in campaigns.items():
            where = [f"<#{place}>" for place, of in places.items() if of == id_][:most]
            gms = [f"<@{'&' * (gm in roles)}{gm}>" for gm in (*campaign.gms, campaign.settings.role) if gm][:most]
            where += [] if id_ else ["every other channel"]
            gms += [] if id_ or campaign.settings.role else ["the server's GMs"]
            lines.append(f"{text.bold(campaign.name)}{' ◀ here' if id_ == here else ''}")
            lines += (
                [text.under(f"{', '.join(where) or 'no channel here'} · GM: {', '.join(gms) or 'none'}")]
                if most
                else []
            )
        return lines

    return Card([Embed("Campaigns", text.fullest(map(version, (25, 2, 0))))], private=True)
