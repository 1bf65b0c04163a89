"""A campaign's prepared encounters, and its pasted monsters and weapons."""
