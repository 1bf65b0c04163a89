"""Refuses a member who sends too many actions in a short time."""

from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from rules.core.refusal import Refused

MOST = 20
SECONDS = 10


class _Admitted(NamedTuple):
    time: float
    member: int


class FloodGate:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._recent: deque[_Admitted] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, member: int) -> None:
        now = self._now()
        self._forget_old(now)
        if self._counts[member] >= MOST:
            raise Refused(f"Slow down: that is more than {MOST} actions in {SECONDS} seconds. Try again in a moment.")
        self._recent.append(_Admitted(now, member))
        self._counts[member] += 1

    def _forget_old(self, now: float) -> None:
        while self._recent:
            oldest = self._recent[0]
            # An action that lies in the future is from before the clock was set back, so it is old too.
            if now - SECONDS < oldest.time <= now:
                return
            self._recent.popleft()
            self._counts[oldest.member] -= 1
            if not self._counts[oldest.member]:
                del self._counts[oldest.member]
