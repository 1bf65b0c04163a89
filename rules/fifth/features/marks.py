"""What a sheet remembers of features that work only once a turn, a round or a rest, or that have been stopped.

A mark is text, such as "turn 41: Name, I hit". It names its turn or its round, so that a roll which the GM confirms
later still counts for the turn in which it was made.
"""

from rules.fifth.notation.words import Span

Marks = tuple[str, ...]

_STOPPED = "stopped"
_ONE_ACTION = "action"
_IN_A_FIGHT = (Span.TURN, Span.ROUND)
_KEPT_OF_EACH = 3  # A roll can wait for the GM, and be answered, while this many more turns use the same feature.


def once_a(span: Span, what: str, number: int = 0) -> str:
    return f"{span} {number}: {what}" if span in _IN_A_FIGHT else f"{span}: {what}"


def in_one_action(what: str) -> str:
    """A mark that no sheet keeps."""
    return f"{_ONE_ACTION}: {what}"


def stopped(feature: str) -> str:
    return f"{_STOPPED}: {feature}"


def what_of(mark: str) -> str:
    return mark.partition(": ")[2]


def adding(held: Marks, mark: str) -> Marks:
    if mark in held or mark.startswith(_ONE_ACTION) or not what_of(mark):
        return held
    alike = [one for one in held if one.startswith(_IN_A_FIGHT) and what_of(one) == what_of(mark)]
    oldest = alike[: max(len(alike) + 1 - _KEPT_OF_EACH, 0)]
    return (*(one for one in held if one not in oldest), mark)


def after_turn_starts(held: Marks) -> Marks:
    return tuple(mark for mark in held if not mark.startswith(_STOPPED))


def outside_a_fight(held: Marks) -> Marks:
    return tuple(mark for mark in held if not mark.startswith(_IN_A_FIGHT))


def ended_by_rest(held: Marks, length: str) -> Marks:
    spans = {"short": (Span.REST,), "long": (Span.REST, Span.DAY)}.get(length, ())
    return tuple(mark for mark in held if mark.startswith(spans))
