import pytest

from bot.cogs.base import Cog, press
from bot.cogs.router import Router


async def test_two_buttons_cannot_share_a_name(game):
    class Rival(Cog):
        @press("attack")
        async def attack(self, interaction):
            raise AssertionError

    await game.bot.add_cog(Rival(game.bot))
    with pytest.raises(ValueError, match="claim the button attack"):
        _ = Router(game.bot).handlers
