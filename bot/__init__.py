from bot.client import Corpsman, create_bot

__all__ = ["Corpsman", "create_bot"]
