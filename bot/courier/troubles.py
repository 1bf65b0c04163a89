"""What keeps the bot from posting, kept until a GM is there to be told."""

from bot.access.permissions import TO_POST
from rules.wording import series


def lacking(missing: list[str]) -> str:
    return f"I lack {series(missing)}. Give {'that' if len(missing) == 1 else 'them'} to my role there."


class Troubles:
    def __init__(self) -> None:
        self._stuck: dict[int, dict[int, tuple[int, str]]] = {}  # By server, then channel: the campaign and the advice.
        self._told: dict[int, str] = {}

    def note(self, guild: int, campaign: int, channel: int, advice: str) -> None:
        self._stuck.setdefault(guild, {})[channel] = campaign, advice

    def clear(self, guild: int, channel: int) -> None:
        if self._stuck.get(guild, {}).pop(channel, None):
            self._told.pop(channel, None)

    def channels(self, guild: int) -> list[int]:
        return list(self._stuck.get(guild, ()))

    def news(self, guild: int, here: int, missing_here: list[str], campaign: int) -> str:
        """Each of a campaign's troubles once, including any permission missing where the GM is now."""
        current = {channel: advice for channel, (of, advice) in self._stuck.get(guild, {}).items() if of == campaign}
        current |= {here: lacking(missing_here)} if missing_here else {}
        untold = [(channel, advice) for channel, advice in current.items() if self._told.get(channel) != advice][:8]
        self._told.update(untold)
        lines = [f"⚠️ In <#{channel}>: {advice}" for channel, advice in untold]
        if lines and (not missing_here or TO_POST.intersection(missing_here)):
            lines.append("Commands still work, and /gm inbox has everything that waits.")
        return "\n".join(lines)
