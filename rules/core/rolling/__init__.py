"""Dice: how they are written, rolled and remembered."""
