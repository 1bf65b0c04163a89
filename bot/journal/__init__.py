"""Who may do what, whether it waits, and what follows from it, each in one transaction."""
