from collections import Counter, deque
from collections.abc import Callable

from rules.refusal import Refused

MOST = 20
SECONDS = 10


class FloodGate:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, member: int) -> None:
        now = self._now()
        # What lies in the future is from before the clock was set back.
        while self._recent and not now - SECONDS < self._recent[0][0] <= now:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[member] >= MOST:
            raise Refused(f"Slow down: that is more than {MOST} actions in {SECONDS} seconds. Try again in a moment.")
        self._recent.append((now, member))
        self._counts[member] += 1
