"""The steps of a tour, and which of them comes next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.demo.stage import Stage
from bot.demo.text import as_text, unmarked

CUES = (
    "As a message, `screen` opens Kit's private channel, `side` a second public one for `/campaign create`, and "
    "`table` this one. `+13h` lets hours pass, for the turn clock. `tour` repeats this."
)
_OVER = "The tour is over, so play on. Send screen, side, table or +13h as a message."


@dataclass(frozen=True)
class Step:
    text: str
    done_when: str  # This pattern is found in one of the bot's cards once the step has been taken.


@dataclass
class Tour:
    steps: Sequence[Step]
    mistake: int  # Some steps name this entry.
    taken: int = 0

    def _text(self, step: Step) -> str:
        return step.text.format(mistake=self.mistake)

    @property
    def guide(self) -> str:
        how = "Switch person with **Viewing as**. For a command, type `/`, pick it, fill it in and click **Send**."
        lines = [f"{number}. {self._text(step)}" for number, step in enumerate(self.steps, 1)]
        return "\n".join([f"**Things to try.** {how}", *lines, "", CUES])

    def current(self, stage: Stage) -> str:
        """The step after the last one that has been taken, since a person may skip one."""
        cards = [as_text(message) for message in stage.messages() if message.embeds]
        for number, step in enumerate(self.steps, 1):
            if number - self.taken in (1, 2) and any(re.search(step.done_when, card, re.DOTALL) for card in cards):
                self.taken = number
        if self.taken == len(self.steps):
            return _OVER
        return f"Step {self.taken + 1} of {len(self.steps)}: {unmarked(self._text(self.steps[self.taken]))}"
