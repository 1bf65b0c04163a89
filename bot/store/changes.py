"""What one transaction has changed in one campaign."""

from dataclasses import dataclass, field

from bot.records.entry import Entry
from bot.records.table import Character, Fight
from bot.store.database import Statement


@dataclass
class Changes:
    """All of this is written when the transaction commits.

    Attributes:
        old_characters: Each character that has been changed, as it was loaded.
        old_fights: Each fight that has been changed, as it was loaded.
        added: The entries that were made.
        revised: The entries whose cards have to be posted or edited, by number.
        to_save: Those, and the entries with a change that no card shows.
        touched: The channel of each live card that has to be drawn again, by its entry's number.
        also: Further statements to commit with these changes.
    """

    old_characters: dict[int, Character | None] = field(default_factory=dict)
    old_fights: dict[int, Fight | None] = field(default_factory=dict)
    added: list[Entry] = field(default_factory=list)
    revised: dict[int, Entry] = field(default_factory=dict)
    to_save: dict[int, Entry] = field(default_factory=dict)
    touched: dict[int, int] = field(default_factory=dict)
    also: list[Statement] = field(default_factory=list)

    def keep(self, entry: Entry) -> None:
        """Save a change that the entry's card does not show."""
        self.to_save[entry.number] = entry

    def revise(self, entry: Entry) -> None:
        """Save a change, and have the entry's card show it."""
        if entry.number not in self.revised:
            entry.delivery.revision += 1
        self.revised[entry.number] = entry
        self.to_save[entry.number] = entry
