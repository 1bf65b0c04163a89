"""Changing a campaign's settings."""

from collections.abc import Mapping

from bot.journal.sitting import Sitting
from bot.records import Settings
from rules.core import limits


def proposed(sitting: Sitting, changes: Mapping[str, object]) -> Settings:
    """In the first campaign Manage Server is always enough, so that a deleted or mistaken role locks nobody out."""
    manages = sitting.caller and sitting.caller.manages_server and not sitting.table.id
    if not manages or changes.get("screen"):
        sitting.require_gm("see or change the settings")
    return Settings.checked({**dict(sitting.settings), **changes})


def configure(sitting: Sitting, changes: Mapping[str, object]) -> Settings:
    settings = proposed(sitting, changes)
    if "screen" in changes:
        close_screen(sitting)
        # Even in the same channel the screen is a new card, so the settings must count as changed.
        sitting.old_settings = sitting.old_settings.but(screen=None)
    last_gm = sitting.actor.id if sitting.gm and changes else sitting.table.campaign.last_gm
    sitting.update(settings=settings, last_gm=last_gm)
    return settings


def note_audience(sitting: Sitting, channel: int, audience: Mapping[int, bool]) -> None:
    """Remember who can see a channel. One that names too many to remember counts as closed."""
    known = sitting.table.campaign.audiences
    if len(audience) > limits.AUDIENCE:
        audience = {sitting.table.guild: False}
    if audience != known.get(channel):
        others = [(id_, viewers) for id_, viewers in known.items() if id_ != channel]
        oldest_first = [*others, (channel, audience)]
        sitting.update(audiences=dict(oldest_first[-limits.CHANNELS :]))


def close_screen(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.settings.screen:
        table.touched[table.campaign.screen_card] = sitting.settings.screen
        sitting.update(settings=sitting.settings.but(screen=None), screen_card=0)
