from bot.journal.sitting import Sitting
from bot.records import Entry
from rules.amount import Amount


def roll(sitting: Sitting, amount: Amount) -> Entry:
    """Plain dice: in the log, and touching no sheet."""
    entry = sitting.new_entry("roll", final=True)
    rolled = amount.roll(sitting.dice(entry), "roll", floor=False)
    entry.title = f"🎲 {rolled.total} {amount.type or ''}".strip().replace("-", "−")
    entry.lines = [rolled.text]
    return entry
