"""Casting a spell: paying for it, aiming it and playing it."""
