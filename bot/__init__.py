from bot.assembly import create_bot

__all__ = ["create_bot"]
