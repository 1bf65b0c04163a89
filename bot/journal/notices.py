"""A change to a character whom players can see is told, even if they cannot read the entry that made it."""

from bot.journal.transaction import Transaction
from bot.records.entry import Effect, Entry
from bot.records.events import Aftereffects
from bot.records.report import StoredReport
from rules.core.wording import series


def tell(transaction: Transaction, entry: Entry) -> None:
    if not entry.private:
        return
    by_channel: dict[int, list[Effect]] = {}
    for effect in entry.effects:
        if _is_news(entry, effect) and (headline := _change(effect)):
            told = Effect(
                before=effect.after, after=effect.after, report=StoredReport(headline=headline, for_players=headline)
            )
            by_channel.setdefault(transaction.channel_for([effect.character.id]), []).append(told)
    for channel, effects in by_channel.items():
        transaction.by_itself().new_entry(Aftereffects(), channel=channel).result.effects = effects


def _is_news(entry: Entry, effect: Effect) -> bool:
    """Whether players should be told of an effect.

    What a GM does in private to an enemy whom they have named is their own bookkeeping.
    """
    if not (effect.before and effect.after) or effect.after.hidden:
        return False
    return effect.aside or not effect.after.npc


def _change(effect: Effect) -> str:
    assert effect.before and effect.after
    before, after = effect.before.sheet, effect.after.sheet
    parts = []
    if lost := dict.fromkeys(one.name for one in before.conditions if not after.has(one.name)):
        parts.append(f"is no longer {series(map(after.predicate, lost), 'or')}")
    if gained := dict.fromkeys(one.name for one in after.conditions if not before.has(one.name)):
        parts.append(f"is {series(map(after.predicate, gained))}")
    if after.hp != before.hp and not after.npc:
        parts.append(f"has {after.hp} HP")
    return series(parts) if parts else ""
