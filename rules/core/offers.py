"""What a sheet offers to whoever plays it. Cogs and cards ask these questions, and so need not know any game."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from rules.core import conditions
from rules.core.actions import Action, Heal
from rules.core.refusal import Unable
from rules.core.status import AttackChoices, Moves
from rules.core.values import LazyValue


class Offers(LazyValue):
    name: str

    game: ClassVar[str]
    instead: ClassVar[Mapping[str, str]]  # For each kind of action that only other games have, what to use here.
    needs_gm_view: ClassVar[bool] = False  # It may have moves that only the GM's view shows.
    gains_by_hiding: ClassVar[bool] = False  # Its attack has advantage if it is made while it is hidden.
    takes_library_weapons: ClassVar[bool] = False  # The weapons that a GM pastes are for this game.

    @property
    def offers_responses(self) -> bool:
        """Whether its rolls can be answered after they are made."""
        return False

    def _no_such(self, kind: str) -> Unable:
        advice = self.instead.get(kind, "That game has no such action.")
        return Unable(f"{self.name} plays {self.game}. {advice}")

    @abstractmethod
    def suggestions(self, option: str) -> dict[str, str]:
        """The values, with their labels, that suit this sheet for a command's option."""

    def predicate(self, condition: str) -> str:
        """A condition as it follows "is"."""
        return conditions.predicate(condition)

    def moves(self, *, for_players: bool) -> Moves:
        return Moves()

    # Attacks.

    def attack_choices(self) -> AttackChoices | None:
        """What the Attack form offers besides a weapon and targets. It is None in a game that has no attacks."""
        return None

    def attack_options(self, *, between_turns: bool) -> dict[str, str]:
        """What the Attack form lists, with labels: on this character's own turn, or else between others' turns."""
        return {} if between_turns else self.suggestions("weapon")

    def weapon_named(self, typed: str) -> str:
        """The whole name of the weapon that was typed, or of the first if nothing was."""
        raise self._no_such("attack")

    def attack_from_form(self, weapon: str, mode: str, extras: set[str]) -> Action:
        """The attack that was picked from `attack_choices`."""
        raise self._no_such("attack")

    def form_of_attack(self, action: Action | None) -> tuple[str, set[str]]:
        """The mode and the extras with which the Attack form opens after this attack, or before any."""
        return "", set()

    def arming(self, options: Mapping[str, object]) -> Action:
        """The action that gives this character the weapon that the options of /weapon add describe."""
        raise self._no_such("add_weapon")

    def healing_with(self, source: str) -> Action:
        """The action that uses one of the `carried` suggestions."""
        return Heal(source=source)

    def needs_amount(self, source: str) -> bool:
        """Whether one of the `carried` suggestions heals only by an amount that is typed."""
        return False

    def using(self, counter: str, count: int, *, on_another: bool) -> Action | None:
        """If a counter stands for a feature that is used on someone, the action that does so."""
        return None

    # How an action that this character makes is played.

    def prepared(self, action: Action) -> Action:
        """The action as it is to be stored, with whatever the sheet decides filled in, such as a spell's slot."""
        return action

    def from_hiding(self, action: Action, *, counts: bool = True) -> Action:
        """The action as this character makes it while hidden. Without `counts`, the GM has said that gives nothing."""
        return action

    def require_number_of_targets(self, action: Action, count: int) -> None:
        """Refuse a prepared action that is aimed at more targets than it takes."""

    def strikes(self, action: Action) -> list[Action]:
        """The separate attacks that an action is made of, to be dealt round its targets. Most actions have none."""
        return []

    def covers_an_area(self, action: Action) -> bool:
        """Whether it reaches all of its targets at once, and so cannot be one share of a group's attack."""
        return False

    def may_wait(self, action: Action) -> int:
        """How many of these by this character may wait at once for one target. Several count in their order."""
        return 1

    def ready_for(self, action: Action) -> bool:
        """Whether this character has what they would use up in doing this to someone."""
        return True

    def is_usual(self, action: Action) -> bool:
        """Whether a turn card may offer it again. For an enemy, that must not tell players what it has left."""
        return True

    def is_between_turns(self, action: Action) -> bool:
        """Whether it is meant to be done in someone else's turn."""
        return False
