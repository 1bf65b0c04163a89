from pydantic import BaseModel, Field

from rules.status import Answer
from rules.values import Value


class Step(Value):
    text: str
    veiled: str = ""  # What players read instead, about a GM's character.
    gm_only: bool = False


class Report(BaseModel):
    """What an action did to one sheet, in plain text. Headlines follow the character's name.

    About a GM's character players see only `veiled`, `roll` and each step's own `veiled`. The first two
    are also shown while a roll waits, so they never tell the result.
    """

    headline: str = ""
    veiled: str = ""
    roll: str = ""
    working: str = ""  # Continues the roll with this sheet's own numbers.
    steps: list[Step] = Field(default_factory=list)
    taken: int = 0
    healed: int = 0
    saves: int = 0
    used: str | None = None  # An item from the helper's stock.
    again: Answer | None = None  # Offers the same prompt's answer once more.
    surprise: bool = False  # The result tells a secret, so it is not shown until it is real.
    asks: bool = False  # The sheet is newly owed something.

    def head(self, headline: str, veiled: str | None = None) -> None:
        self.headline, self.veiled = headline, headline if veiled is None else veiled

    def tell(self, text: str) -> None:
        self.steps.append(Step(text=text, veiled=text))

    def confide(self, text: str, veiled: str = "") -> None:
        """A step that gives away the sheet's numbers."""
        self.steps.append(Step(text=text, veiled=veiled))

    def whisper(self, text: str) -> None:
        self.steps.append(Step(text=text, gm_only=True))
