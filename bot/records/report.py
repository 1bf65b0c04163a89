"""A report as an entry keeps it."""

import operator
from typing import Self

from pydantic import Field

from rules.core.report import Costs, ForActor, Report, Response, Step
from rules.core.status import Answer
from rules.core.values import RENAMED_FIELDS, Value, sparse, stored_as


class StoredReport(Value):
    """What an entry keeps of a report. `Report` and `ForActor` say what each field means."""

    model_config = RENAMED_FIELDS

    headline: str = ""
    for_players: str = stored_as("veiled", default="")
    title: str = ""
    title_for_players: str = stored_as("veiled_title", default="")
    for_players_once_real: str = stored_as("veiled_once_real", default="")

    roll: str = ""
    shows_dice: bool | None = None  # Reports stored by the first two releases do not say.
    own_roll: bool = False
    working: str = ""
    basis: str = ""
    steps: list[Step] = Field(default_factory=list)

    taken: int = 0
    healed: int = 0
    saves: int = 0

    used: str | None = None
    rounds: int | None = None
    stops: str = ""
    feeds: int = sparse(0)
    may_feed: bool = sparse(False)
    actor_costs: Costs = Field(default_factory=dict, exclude_if=operator.not_)

    harmless: bool = False
    again: Answer | None = None
    surprise: bool = False
    asks: bool = False
    responses: tuple[Response, ...] = sparse(())

    @classmethod
    def of(cls, report: Report) -> Self:
        values = vars(report) | vars(report.for_actor) | {"actor_costs": report.for_actor.costs}
        return cls.model_validate(values, extra="ignore")

    @property
    def has_dice(self) -> bool:
        # In a report that does not say, a bracket in the roll is the only sign of a die's face.
        return "(" in self.roll if self.shows_dice is None else self.shows_dice

    def for_its_actor(self) -> Report:
        """Return as much of the report as its actor needs, to pay for the action."""
        for_actor = ForActor(self.used, self.rounds, self.stops, self.feeds, self.may_feed, dict(self.actor_costs))
        return Report(own_roll=self.own_roll, taken=self.taken, for_actor=for_actor)
