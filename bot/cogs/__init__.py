"""Slash commands, buttons and events. They parse what was typed and hand it to the journal."""
