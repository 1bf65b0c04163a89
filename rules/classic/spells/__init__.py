"""Spells: the tables of both editions, and casting."""
