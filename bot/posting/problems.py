"""What keeps the bot from posting, kept until a GM is there to be told."""

from collections import deque
from typing import NamedTuple

from bot.access.permissions import TO_POST
from bot.cards.card import Card
from rules.core.wording import series

_MOST_IN_ONE_MESSAGE = 8


def lacking(missing: list[str]) -> str:
    pronoun = "that" if len(missing) == 1 else "them"
    return f"I lack {series(missing)}. Give {pronoun} to my role there."


class _Problem(NamedTuple):
    campaign: int
    advice: str


class Problems:
    def __init__(self) -> None:
        self._by_server: dict[int, dict[int, _Problem]] = {}  # Each server's problems are kept by channel.
        self._last_advice: dict[int, str] = {}  # A GM has already been told this about each channel.
        self._refused: dict[tuple[int, int], deque[str]] = {}  # The numbers of cards, by server and campaign.

    def note(self, guild: int, campaign: int, channel: int, advice: str) -> None:
        self._by_server.setdefault(guild, {})[channel] = _Problem(campaign, advice)

    def note_refusal(self, guild: int, card: Card) -> None:
        if card.number:
            number = f"#{card.number}"
            numbers = self._refused.setdefault((guild, card.campaign), deque(maxlen=_MOST_IN_ONE_MESSAGE))
            if number not in numbers:
                numbers.append(number)

    def clear(self, guild: int, channel: int) -> None:
        if self._by_server.get(guild, {}).pop(channel, None):
            self._last_advice.pop(channel, None)

    def channels(self, guild: int) -> list[int]:
        return list(self._by_server.get(guild, ()))

    def news(self, guild: int, here: int, missing_here: list[str], campaign: int) -> str:
        """Tell each of a campaign's problems once, including any permission missing where the GM is now."""
        advice_by_channel = {}
        for channel, problem in self._by_server.get(guild, {}).items():
            if problem.campaign == campaign:
                advice_by_channel[channel] = problem.advice
        if missing_here:
            advice_by_channel[here] = lacking(missing_here)

        lines: list[str] = []
        for channel, advice in advice_by_channel.items():
            if self._last_advice.get(channel) != advice and len(lines) < _MOST_IN_ONE_MESSAGE:
                self._last_advice[channel] = advice
                lines.append(f"⚠️ In <#{channel}>: {advice}")
        if lines and (not missing_here or TO_POST.intersection(missing_here)):
            lines.append("Commands still work, and /gm inbox has everything that waits.")
        if numbers := self._refused.pop((guild, campaign), None):
            lines.append(
                f"⚠️ Discord refused the card of {series(list(numbers))}, so a plainer one was sent. Nothing needs "
                "doing again, and /log has each entry whole. Tell whoever hosts the bot."
            )
        return "\n".join(lines)
