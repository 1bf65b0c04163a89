"""What a character is offered: buttons, forms and suggestions. Cogs and cards ask here, and so know no game."""

from collections.abc import Mapping, Sequence

from rules.core.actions import (
    Action,
    Heal,
)
from rules.core.by_game import by_game
from rules.core.sheet import Sheet
from rules.core.status import Answer, AttackChoices, Moves, Occasion, Question


@by_game
def suggestions(sheet: Sheet, option: str) -> dict[str, str]:
    """The values, with their labels, that suit this sheet for a command's option."""
    raise NotImplementedError


@by_game
def moves(sheet: Sheet, *, for_players: bool) -> Moves:
    """The buttons and the menu that this character's turn card offers."""
    return Moves()


@by_game
def attack_choices(sheet: Sheet) -> AttackChoices | None:
    """What the Attack form offers besides a weapon and targets. It is None in a game that has no attacks."""
    return None


@by_game
def attack_options(sheet: Sheet, occasion: Occasion = "turn") -> dict[str, str]:
    """What the Attack form lists, with labels."""
    return suggestions(sheet, "weapon") if occasion == "turn" else {}


@by_game
def legendary_move(sheet: Sheet, *, own_turn: bool) -> Answer | None:
    """The button for what this character can do as another's turn ends, which may have begun their own."""
    return None


@by_game
def lair_move(sheet: Sheet, round_: int) -> Answer | None:
    """The button for what this character's lair can still do in a round."""
    return None


@by_game
def attack_from_form(sheet: Sheet, weapon: str, mode: str, extras: set[str]) -> Action:
    """The attack that was picked from `attack_choices`."""
    raise sheet.no_such("attack")


@by_game
def aimed_at(sheet: Sheet, attack: Action, targets: int) -> Action:
    """An attack from the form, without whatever the form ticks by itself and does not suit so many targets."""
    return attack


@by_game
def kinds_for(sheet: Sheet, action: Action, known: Sequence[Sheet]) -> dict[str, str]:
    """The kinds of creature that an action offers as its `creature`, with labels. `known` are its open targets."""
    return {}


@by_game
def question(sheet: Sheet) -> Question | None:
    """The first choice that this character's features still leave open."""
    return None


@by_game
def form_of_attack(sheet: Sheet, action: Action | None) -> tuple[str, set[str]]:
    """The mode and the extras with which the Attack form opens after this attack, or before any."""
    return "", set()


@by_game
def arming(sheet: Sheet, options: Mapping[str, object]) -> Action:
    """The action that gives this character the weapon that the options of /weapon add describe."""
    raise sheet.no_such("add_weapon")


@by_game
def healing_with(sheet: Sheet, source: str) -> Action:
    """The action that uses one of the `carried` suggestions."""
    return Heal(source=source)


@by_game
def needs_amount(sheet: Sheet, source: str) -> bool:
    """Whether one of the `carried` suggestions heals only by an amount that is typed."""
    return False


@by_game
def using(sheet: Sheet, counter: str, count: int, *, on_another: bool) -> Action | None:
    """If a counter stands for a feature that is used on someone, the action that does so."""
    return None


@by_game
def worth(sheet: Sheet, source: str, patient: Sheet) -> float:
    """How much good one of the `carried` suggestions would do someone. The Heal form opens on the best."""
    return 0


@by_game
def is_of_help(sheet: Sheet, action: Action, patient: Sheet) -> bool:
    """Whether one of this character's ways to heal is worth spending on someone, if the rules allow it."""
    return True


@by_game
def weapon_names(sheet: Sheet) -> list[str]:
    return list(suggestions(sheet, "weapon"))


@by_game
def ticks_for_a_pack(sheet: Sheet) -> set[str]:
    """What the Attack form opens with for several who attack one target together."""
    return set()
