"""Secrets for a GM that came of a reaction, which has no private reply to put them in."""

from collections import deque

_MOST_KEPT = 8


class UntoldSecrets:
    def __init__(self) -> None:
        self._lines: dict[tuple[int, int], deque[str]] = {}  # By server and campaign.

    def note(self, guild: int, campaign: int, lines: list[str]) -> None:
        if lines:
            self._lines.setdefault((guild, campaign), deque(maxlen=_MOST_KEPT)).extend(lines)

    def take(self, guild: int, campaign: int) -> list[str]:
        return list(self._lines.pop((guild, campaign), ()))
