"""The real bot in a simulated server."""
