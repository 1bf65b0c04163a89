"""What an action says about itself."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field

from rules.core.actions import Action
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
    once_real: bool = sparse(False)  # Players do not read it while the roll waits.
    move: Answer | None = sparse(None)  # It asks for this move of its character's, for which there is a button.


class Response(Value):
    """Something that a character could do about a roll that has been made, as casting Shield is about a hit.

    Attributes:
        key: This tells it from every other response to any roll in the same entry.
        by: The id of the actor or of an ally, if it is theirs. Otherwise it is the target's.
        about: If it is an ally's, the id of the character whom it helps.
        is_free: It costs that ally nothing, so the character whom it helps can give it too.
        is_reaction: A character gives at most one such answer to an entry.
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
    about: int = sparse(0)
    is_free: bool = sparse(False)
    is_reaction: bool = sparse(False)


# What something costs, by name: uses of a counter, a spell slot, or whatever else the sheet's game can pay.
Costs = dict[str, int]


def add_costs(costs: Costs, more: Mapping[str, int]) -> None:
    for name, count in more.items():
        costs[name] = costs.get(name, 0) + count


class Consequence(NamedTuple):
    """Something that a rule does to a character once the action has been played. An id of 0 is the target."""

    character: int
    action: Action


@dataclass
class ForActor:
    """What an action on one target means for the character who did it."""

    used: str | None = None  # This is an item from their stock, or their weapon.
    rounds: int | None = None  # That weapon fired this many.
    stops: str = ""  # This says why the action goes no further than this target.
    feeds: int = 0  # They regain this many hit points.
    may_feed: bool = False  # They would, if it did any damage.
    costs: Costs = field(default_factory=dict)


@dataclass
class Report:
    """What an action did to one sheet, in plain text. The rules write to it as they go.

    About one of the GM's characters, players see only `roll` and the fields that have `for_players` in their names.
    `roll`, `for_players` and `title_for_players` are also shown while a roll waits, so they never tell the result.
    """

    # The heading. A headline follows the character's name, and a title is a whole sentence in place of both.
    headline: str = ""
    for_players: str = ""
    title: str = ""
    title_for_players: str = ""
    # This takes the place of `for_players` once the roll no longer waits.
    for_players_once_real: str = ""

    # The working.
    roll: str = ""
    shows_dice: bool | None = None  # This is None until something has been shown.
    own_roll: bool = False  # It was rolled for this sheet, and not once for the whole group.
    working: str = ""  # This continues the roll with the sheet's own numbers.
    basis: str = ""  # The working starts from this, where it is shown apart from the roll.
    steps: list[Step] = field(default_factory=list)

    # The totals, for a fight's recap.
    taken: int = 0
    healed: int = 0
    saves: int = 0

    # These serve the rules while they play the action, and are not kept.
    felt: dict[str, int] = field(default_factory=dict)  # The last hit's damage, before temporary HP.
    costs: Costs = field(default_factory=dict)  # What the target's own responses cost them.
    consequences: list[Consequence] = field(default_factory=list)
    cuts: dict[str, tuple[str, int]] = field(default_factory=dict)  # What answers took off a roll, by their keys.
    rolled: int = 0  # This is the damage that the card shows as rolled.

    for_actor: ForActor = field(default_factory=ForActor)

    # What it means for the journal.
    harmless: bool = False  # There is nothing for the GM to confirm, as with a miss.
    again: Answer | None = None  # The card offers the same prompt's answer once more.
    surprise: bool = False  # The result tells a secret, so it is not shown until it is real.
    asks: bool = False  # The sheet is newly owed something.
    responses: tuple[Response, ...] = ()

    @property
    def has_dice(self) -> bool:
        return bool(self.shows_dice)

    def show(self, text: str, *, dice: bool = False) -> None:
        """Continue the roll. `dice` says whether the text has the face of any die in it."""
        self.roll += text
        self.shows_dice = self.shows_dice or dice

    def show_on_new_line(self, text: str, *, dice: bool = False) -> None:
        self.show(f"\n{text}" if self.roll else text, dice=dice)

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

    def ask_for(self, move: Answer, text: str, *, gm_only: bool) -> None:
        step = Step(text=text, gm_only=gm_only, standing=True, reminder=True, once_real=True, move=move)
        self.add_steps([step if gm_only else step.but(for_players=text)])

    def continued(self) -> "Report":
        """A report for a later part of the same blow, which `take_over` then adds to this one.

        It is handed what has been spent so far, so that nothing is spent twice.
        """
        part = Report(felt=dict(self.felt), costs=self.costs, consequences=self.consequences)
        part.for_actor.costs = self.for_actor.costs
        self.costs, self.consequences, self.for_actor.costs = {}, [], {}
        return part

    def keep_until_real(self) -> None:
        """Keep all of this from players for as long as the roll that it follows from waits."""
        self.steps = [step.but(once_real=True) for step in self.steps]
        self.responses = tuple(response.but(tells_result=True) for response in self.responses)

    def take_over(self, part: "Report") -> None:
        """Add what a later part of the same blow did. Whether its dice were rolled at all can tell a secret."""
        self.add_steps(part.steps)
        self.taken += part.taken
        self.healed += part.healed
        self.for_actor.feeds += part.for_actor.feeds
        self.for_actor.may_feed = self.for_actor.may_feed or part.for_actor.may_feed
        self.responses += part.responses
        self.cuts |= part.cuts
        self.consequences += part.consequences
        add_costs(self.costs, part.costs)
        add_costs(self.for_actor.costs, part.for_actor.costs)
