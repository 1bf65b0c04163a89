"""The lines that `corpsman doctor` prints."""

from collections.abc import Callable

PATIENCE = 30  # This many seconds are given to each step that waits for Discord.


class Findings:
    """Prints each line as it is found, since a later step may take long."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self.faults = 0

    def passes(self, subject: str, detail: str) -> None:
        self._show(f"ok    {subject}: {detail}")

    def fails(self, subject: str, remedy: str) -> None:
        self.faults += 1
        self._show(f"FAIL  {subject}: {remedy}")
