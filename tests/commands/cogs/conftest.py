import pytest


@pytest.fixture
async def pair(game):
    """Sam's Ace and Bolt, both at 16/20. Bolt is his current one."""
    await game.gm("gm settings", confirm="off")
    for name in ("Ace", "Bolt"):
        await game.sam("create operator", name=name, con=10)
        await game.gm("gm set", target=name, hp=16)
    return game
