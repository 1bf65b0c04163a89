from pydantic import BaseModel, Field

from rules.status import Answer
from rules.values import Value


class Step(Value):
    text: str
    veiled: str = ""  # What players read instead, about a GM's character.
    gm_only: bool = False
    would: str = ""  # What is read instead while the roll waits.


class Report(BaseModel):
    """What an action did to one sheet, in plain text. Headlines follow the character's name.

    About a GM's character players see only `veiled`, `veiled_title`, `roll` and each step's own `veiled`.
    All but the last are also shown while a roll waits, so they never tell the result.
    """

    headline: str = ""
    veiled: str = ""
    title: str = ""  # A whole sentence, for a card about this sheet alone, in place of its name and headline.
    veiled_title: str = ""
    veiled_once_real: str = ""  # In place of `veiled` and in `veiled_title`, once the roll no longer waits.
    roll: str = ""
    own_roll: bool = False  # Rolled for this sheet, and not once for the whole group.
    working: str = ""  # Continues the roll with this sheet's own numbers.
    basis: str = ""  # What the working starts from, where it is shown apart from the roll.
    steps: list[Step] = Field(default_factory=list)
    taken: int = 0
    healed: int = 0
    saves: int = 0
    used: str | None = None  # An item from the helper's stock, or their weapon.
    rounds: int | None = None  # How many that weapon fired.
    stops: str = ""  # Why the action goes no further than this target.
    harmless: bool = False  # Such as a miss: there is nothing for the GM to confirm.
    again: Answer | None = None  # Offers the same prompt's answer once more.
    surprise: bool = False  # The result tells a secret, so it is not shown until it is real.
    asks: bool = False  # The sheet is newly owed something.

    def head(self, headline: str, veiled: str | None = None) -> None:
        self.headline, self.veiled = headline, headline if veiled is None else veiled

    def tell(self, text: str, would: str = "") -> None:
        self.steps.append(Step(text=text, veiled=text, would=would))

    def confide(self, text: str, veiled: str = "") -> None:
        """A step that gives away the sheet's numbers."""
        self.steps.append(Step(text=text, veiled=veiled))

    def whisper(self, text: str) -> None:
        self.steps.append(Step(text=text, gm_only=True))
