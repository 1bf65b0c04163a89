"""Monsters: their sheet, the reader of stat blocks, and the bundled bestiary."""
