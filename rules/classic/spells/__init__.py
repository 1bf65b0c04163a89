"""The spells of both editions, as their tables give them."""
