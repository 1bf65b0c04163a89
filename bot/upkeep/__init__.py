"""Work that no member asked for just now: background tasks, the turn clocks, and removing data."""
