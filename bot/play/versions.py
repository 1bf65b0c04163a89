"""The versions of an entry that a fix swaps, and whether a reader could tell two apart."""

from bot import view
from bot.records.entry import Entry, Version


def of(entry: Entry) -> Version:
    return Version(**{name: getattr(entry, name) for name in Version.model_fields})


def rewrite(entry: Entry, to: Version) -> None:
    moment = to.moment or entry.moment
    for name, value in to:
        setattr(entry, name, value)
    entry.moment = moment


def dice_as_read(entry: Entry) -> object:
    """What an entry's card says of its dice, and of what came of them."""
    audience = view.of(entry)
    account = audience.account(entry)
    told = [(one.headline, one.roll, one.steps) for one in account.outcomes]
    return entry.state, entry.result.title, told, account.asides
