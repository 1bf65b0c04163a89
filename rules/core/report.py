"""What an action says about itself."""

import operator
from collections.abc import Iterable, Mapping

from pydantic import BaseModel, Field

from rules.core.status import Answer
from rules.core.values import RENAMED_FIELDS, Value, sparse, stored_as


class Step(Value):
    """One line of a report."""

    model_config = RENAMED_FIELDS

    text: str
    # Players read this instead, about one of the GM's characters.
    for_players: str = stored_as("veiled", default="")
    gm_only: bool = False
    would: str = ""  # This is read instead while the roll waits.
    standing: bool = Field(False, exclude_if=operator.not_)  # It states a fact, so once is enough for several blows.
    reminder: bool = Field(False, exclude_if=operator.not_)  # It recalls a rule, and is no part of the story.


class Response(Value):
    """Something that a character could do about a roll that has been made, as casting Shield is about a hit.

    Attributes:
        key: This tells it from every other response to any roll in the same entry.
        by: The id of the actor, if it is theirs. Otherwise it is the target's.
        harms: It can add to the harm done.
        lasts: It serves against the later blows of the same entry too, so it is offered for the first alone.
        tells_result: That it is offered gives away what the roll did.
    """

    key: str
    name: str
    by: int = sparse(0)
    harms: bool = sparse(False)
    gm_only: bool = sparse(False)
    lasts: bool = sparse(False)
    tells_result: bool = sparse(False)


# What something costs, by name: uses of a counter, a spell slot, or whatever else the sheet's game can pay.
Costs = dict[str, int]


def add_costs(costs: Costs, more: Mapping[str, int]) -> None:
    for name, count in more.items():
        costs[name] = costs.get(name, 0) + count


class Report(BaseModel):
    """What an action did to one sheet, in plain text. Its fields are stored, and so stay side by side.

    About one of the GM's characters, players see only `roll` and the fields that have `for_players` in their names.
    `roll`, `for_players` and `title_for_players` are also shown while a roll waits, so they never tell the result.
    """

    model_config = RENAMED_FIELDS

    # The heading. A headline follows the character's name, and a title is a whole sentence in place of both.
    headline: str = ""
    for_players: str = stored_as("veiled", default="")
    title: str = ""
    title_for_players: str = stored_as("veiled_title", default="")
    # This takes the place of `for_players` once the roll no longer waits.
    for_players_once_real: str = stored_as("veiled_once_real", default="")

    # The working.
    roll: str = ""
    shows_dice: bool | None = None  # Reports stored by the first two releases do not say.
    own_roll: bool = False  # It was rolled for this sheet, and not once for the whole group.
    working: str = ""  # This continues the roll with the sheet's own numbers.
    basis: str = ""  # The working starts from this, where it is shown apart from the roll.
    steps: list[Step] = Field(default_factory=list)

    # The totals, for a fight's recap.
    taken: int = 0
    healed: int = 0
    saves: int = 0

    # These two serve the rules while they play one action on one sheet, and are then emptied.
    felt: dict[str, int] = Field(default_factory=dict, exclude=True)  # The last hit's damage, before temporary HP.
    costs: Costs = Field(default_factory=dict, exclude=True)  # What the target's own responses cost them.
    # This is the damage that the card shows as rolled. It serves to total several attacks, and is then emptied.
    rolled: int = Field(0, exclude=True)

    # What it means for the actor.
    used: str | None = None  # This is an item from their stock, or their weapon.
    rounds: int | None = None  # That weapon fired this many.
    stops: str = ""  # This says why the action goes no further than this target.
    feeds: int = sparse(0)  # They regain this many hit points.
    may_feed: bool = sparse(False)  # They would, if it did any damage.
    actor_costs: Costs = Field(default_factory=dict, exclude_if=operator.not_)

    # What it means for the journal.
    harmless: bool = False  # There is nothing for the GM to confirm, as with a miss.
    again: Answer | None = None  # The card offers the same prompt's answer once more.
    surprise: bool = False  # The result tells a secret, so it is not shown until it is real.
    asks: bool = False  # The sheet is newly owed something.
    responses: tuple[Response, ...] = sparse(())

    @property
    def has_dice(self) -> bool:
        # In a report that does not say, a bracket in the roll is the only sign of a die's face.
        return "(" in self.roll if self.shows_dice is None else self.shows_dice

    def show(self, text: str, *, dice: bool = False) -> None:
        """Continue the roll. `dice` says whether the text has the face of any die in it."""
        self.roll += text
        self.shows_dice = self.shows_dice or dice

    def head(self, headline: str, for_players: str | None = None) -> None:
        self.headline, self.for_players = headline, headline if for_players is None else for_players

    def until_real(self, for_players: str) -> None:
        """Head a waiting card with words that leave the result open."""
        self.for_players_once_real, self.for_players = self.for_players, for_players

    def tell(self, text: str, would: str = "") -> None:
        self.steps.append(Step(text=text, for_players=text, would=would))

    def confide(self, text: str, for_players: str = "", *, standing: bool = False) -> None:
        """Add a step that gives away the sheet's numbers."""
        self.steps.append(Step(text=text, for_players=for_players, standing=standing))

    def remind(self, text: str) -> None:
        self.steps.append(Step(text=text, for_players=text, standing=True, reminder=True))

    def add_steps(self, steps: Iterable[Step]) -> None:
        """Take over the steps of one blow among several."""
        for step in steps:
            if not (step.standing and step in self.steps):
                self.steps.append(step)

    def whisper(self, text: str) -> None:
        self.steps.append(Step(text=text, gm_only=True))

    def remind_gm(self, text: str) -> None:
        """Add a step that is sent to a GM who acts, in private."""
        self.steps.append(Step(text=text, gm_only=True, standing=True, reminder=True))

    def take_over(self, part: "Report") -> None:
        """Add what a later part of the same blow did. Whether its dice were rolled at all can tell a secret."""
        self.add_steps(part.steps)
        self.taken += part.taken
        self.healed += part.healed
        self.feeds += part.feeds
        self.may_feed = self.may_feed or part.may_feed
        self.responses += part.responses
        add_costs(self.costs, part.costs)
        add_costs(self.actor_costs, part.actor_costs)
