"""What every game has: a sheet, actions, conditions, counters, turn order and reports."""
