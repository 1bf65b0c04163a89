"""The features that a sheet has, and what their rules say of its numbers. Nothing here rolls or changes anything."""
