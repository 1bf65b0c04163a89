"""Reading a text file of features, which tables share. Each has a line in one of these forms:

    /feature add name:Trip does:when I hit: STR save or Prone uses:4 refill:short
    Trip (4 uses, short rest): when I hit: STR save or Prone

Indented lines that follow are further rules. A line that begins with # is a heading or a comment.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rules.core import limits
from rules.core.features import Definition
from rules.core.refusal import Refused
from rules.core.wording import quoted
from rules.fifth import giving
from rules.fifth.features import tables
from rules.fifth.features.feature import Feature
from rules.fifth.features.tables import Tables
from rules.fifth.notation import reading

_LINES_SAMPLED = 10
_LONGEST_LINE = 2 * limits.PRINTED_RULES_LENGTH
_COMMAND = re.compile(r"/feature +add\b", re.IGNORECASE)
_NAME_AND_MOMENT = re.compile(r"[^:]+: *(when (I|my|an ally) |(bonus )?action(, [a-z ]+)*:)", re.IGNORECASE)
_OPTION = re.compile(r"(?<!\S)(name|does|uses|refill|target):", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•] +(?![0-9]+(?:d[0-9]+)? +to\b)|[0-9]{1,3}[.)] +)")
_HEADING = re.compile(r"(?P<name>[^:]+?) *(?:\((?P<uses>[0-9]+)(?: uses?)?(?:[,/ ]+(?P<refill>[a-z ]+))?\))? *:", re.I)


class _Item(NamedTuple):
    line: int
    text: str
    more_rules: list[str]


def is_one(text: str, games: Sequence[Tables]) -> bool:
    """Whether text is a file of features, and not a stat block or a table."""
    for item in islice(_items(text), _LINES_SAMPLED):
        if _COMMAND.match(item.text) or _NAME_AND_MOMENT.match(item.text):
            return True
        with suppress(Refused):
            return bool(_definition(item, games))
    return False


def read(text: str, games: Sequence[Tables]) -> list[Definition]:
    """Every feature in the file, or a refusal that names the first line at fault."""
    found: dict[str, Definition] = {}
    for item in _items(text):
        try:
            definition = _definition(item, games)
            if found.setdefault(tables.key(definition.name), definition) != definition:
                raise Refused(f"{definition.name} is there twice, with different rules. Remove one.")
            if len(found) > limits.SHELF:
                raise Refused(f"a library holds at most {limits.SHELF} features.")
        except Refused as refusal:
            raise Refused(f"Line {item.line}: {refusal}") from refusal
    return list(found.values())


def _items(text: str) -> Iterator[_Item]:
    item = None
    for number, line in enumerate(text.splitlines(), 1):
        if number > limits.ROWS:
            raise Refused(f"A file of features has at most {limits.ROWS:,} lines. Split it.")
        bare = _BULLET.sub("", " ".join(line[:_LONGEST_LINE].split())).replace("**", "").strip("` ")
        if not bare or bare.startswith("#"):
            continue
        awaits_rules = item is not None and item.text.endswith(":") and bare != " ".join(line.split())
        if item and (line[0].isspace() or awaits_rules) and not _COMMAND.match(bare):
            item.more_rules.append(bare)
            continue
        if item:
            yield item
        item = _Item(number, bare, [])
    if item:
        yield item


def _definition(item: _Item, games: Sequence[Tables]) -> Definition:
    options = _options(item.text)
    does = "; ".join(filter(None, [options.get("does", ""), *item.more_rules[: limits.RULES + 1]]))
    refill = options.get("refill", "").lower().removesuffix(" rest")
    values = {"name": options.get("name", ""), "uses": options.get("uses"), "refill": refill or None}
    return checked(values | {"does": does}, games)


def _options(text: str) -> dict[str, str]:
    if _COMMAND.match(text):
        _, *parts = _OPTION.split(text)
        return {option.lower(): value.strip() for option, value in zip(parts[::2], parts[1::2], strict=True)}
    heading = _HEADING.match(text)
    if not heading:
        raise Refused(f"{quoted(text)} is no feature. Write a name, a colon and its rules, or begin the line with #.")
    return {option: value for option, value in heading.groupdict().items() if value} | {"does": text[heading.end() :]}


def checked(values: dict[str, object], games: Sequence[Tables]) -> Definition:
    """A definition from a file, whose rules any one of these games can read."""
    name = giving.checked_name(str(values.get("name", "")))
    refusals = []
    for game in games:
        try:
            does = reading.understood(str(values.get("does", "")).strip(), game.vocabulary)
        except Refused as refusal:
            refusals.append(refusal)
            continue
        definition = Definition.checked(values | {"name": name, "does": does})
        giving.require_uses(Feature(name, game.rules(does, "feature")), has_uses=bool(definition.uses))
        if definition.refill and not definition.uses:
            raise Refused(f"{name} has no uses for a rest to refill. Give uses too.")
        return definition
    raise refusals[0]
