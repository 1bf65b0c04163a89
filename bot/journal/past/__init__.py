"""Reading what has happened, and undoing it."""
