"""Entries and sheets as messages. Nothing here talks to Discord or to the database."""
