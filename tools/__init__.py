"""Scripts that make and check the bundled tables. They are not installed."""
