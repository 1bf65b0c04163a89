from rules import limits, names
from rules.refusal import Unable
from rules.values import Label, Positive, Value
from rules.wording import counted, quoted

SURPRISED = "Surprised"


class Condition(Value):
    name: Label
    rounds: Positive | None = None

    def __str__(self) -> str:
        return f"{self.name} ({counted(self.rounds, 'round')})" if self.rounds else self.name


Conditions = tuple[Condition, ...]


def named(held: Conditions, name: str) -> Condition | None:
    return names.among(held, name) if held else None


def inflicting(held: Conditions, new: Condition) -> Conditions:
    """Of two with one name, the longer stands."""
    old = named(held, new.name)
    if old and (old.rounds is None or (new.rounds is not None and old.rounds >= new.rounds)):
        return held
    return (*(condition for condition in held if condition is not old), new)


def require_room(held: Conditions, name: str, bearer: str) -> None:
    if len(held) >= limits.CONDITIONS and not named(held, name):
        raise Unable(f"{bearer} has {limits.CONDITIONS} conditions, the most allowed. Remove one first.")


def find(held: Conditions, name: str, bearer: str) -> Condition:
    if condition := named(held, name):
        return condition
    have = f"They have: {', '.join(c.name for c in held)}." if held else "They have none."
    raise Unable(f"{bearer} has no condition named {quoted(name)}. {have}")


def counted_down(held: Conditions) -> Conditions:
    return tuple(c.but(rounds=c.rounds - 1) if c.rounds else c for c in held if c.rounds != 1)


def untimed(held: Conditions) -> Conditions:
    return tuple(condition for condition in held if condition.rounds is None)


def without(held: Conditions, *gone: str) -> Conditions:
    keys = set(map(names.key, gone))
    return tuple(condition for condition in held if names.key(condition.name) not in keys)
