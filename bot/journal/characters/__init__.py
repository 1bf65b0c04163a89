"""Bringing characters into a campaign."""
