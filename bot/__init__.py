from bot.client import Corpsman, create_bot
from bot.moved import keep_old_paths

__all__ = ["Corpsman", "create_bot"]

keep_old_paths()
