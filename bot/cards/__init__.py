"""Entries and sheets as messages. A card may read the campaign's history, but changes nothing and knows no Discord."""
