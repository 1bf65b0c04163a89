"""Player characters, who have classes and carry weapons."""
