"""Campaigns, their settings, and the removal of data."""
