"""Work that no member asked for just now: the turn clocks, removing data, and following changes to channels."""
