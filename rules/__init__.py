"""The games' rules: a sheet, an action and dice go in; a new sheet and a report come out."""
