"""Changing a campaign's settings."""

from collections.abc import Mapping

from bot.journal.transaction import Transaction
from bot.records.table import Settings
from rules.core import limits


def proposed(transaction: Transaction, changes: Mapping[str, object]) -> Settings:
    """Return the settings with these changes, or refuse if the caller may not make them.

    In the first campaign Manage Server is always enough, so that a deleted or mistaken role locks nobody out.
    """
    manages = transaction.caller and transaction.caller.manages_server and not transaction.table.id
    if not manages or changes.get("screen"):
        transaction.require_gm("see or change the settings")
    return Settings.checked({**dict(transaction.settings), **changes})


def configure(transaction: Transaction, changes: Mapping[str, object]) -> Settings:
    settings = proposed(transaction, changes)
    if "screen" in changes:
        close_screen(transaction)
        # Even in the same channel the screen is a new card, so the settings must count as changed.
        transaction.old_settings = transaction.old_settings.but(screen=None)
    last_gm = transaction.member.id if transaction.gm and changes else transaction.table.campaign.last_gm
    transaction.update(settings=settings, last_gm=last_gm)
    return settings


def note_audience(transaction: Transaction, channel: int, audience: Mapping[int, bool]) -> None:
    """Remember who can see a channel. One that names too many to remember counts as closed."""
    known = transaction.table.campaign.audiences
    if len(audience) > limits.AUDIENCE:
        audience = {transaction.table.guild: False}
    if audience != known.get(channel):
        others = [(id_, viewers) for id_, viewers in known.items() if id_ != channel]
        oldest_first = [*others, (channel, audience)]
        transaction.update(audiences=dict(oldest_first[-limits.CHANNELS :]))


def close_screen(transaction: Transaction) -> None:
    table = transaction.table
    if transaction.settings.screen:
        table.changes.touched[table.campaign.screen_card] = transaction.settings.screen
        transaction.update(settings=transaction.settings.but(screen=None), screen_card=0)
