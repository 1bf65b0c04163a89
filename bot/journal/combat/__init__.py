"""Fights: their turns, prompts and clocks."""
