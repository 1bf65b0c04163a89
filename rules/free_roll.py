"""What /roll takes: an amount, then perhaps advantage and a label."""

import re
from contextlib import suppress

from rules import limits
from rules.amount import Amount, parse
from rules.refusal import Refused
from rules.wording import quoted

_EDGE = re.compile(r"\b(?:(?:with|at) )?(?:(adv|advantage)|dis|disadv|disadvantage)\b\.?", re.IGNORECASE)
_NOTE = re.compile(r"(?<!\[)\[([^\[\]]+)\]")
# A label must not swallow what was meant to change the roll.
_DICE_WORDS = re.compile(
    r"[0-9+*×÷/!<>=]|\b(?:drop|keep|reroll|explod|highest|lowest|best|worst|plus|minus|times|twice|half|halve"
    r"|double|crit|max|min|divid|k[hl]|d[hl])(?:s|e|ed|es|ing|ping|ical|imum)?\b",
    re.IGNORECASE,
)


def read(typed: str) -> tuple[Amount, str]:
    text, _, comment = " ".join(typed.split()).partition("#")
    if len(text) > 2 * limits.DICE_TEXT:
        raise Refused(f"Dice can be at most {limits.DICE_TEXT} characters long. Shorten them.")
    edges = {bool(match[1]) for match in _EDGE.finditer(text)}
    amount, words = _split(" ".join(_EDGE.sub("", text).split()))
    if len(edges) == 1:
        amount = _twice(amount, "kh" if edges.pop() else "kl")
    return amount, " ".join(f"{words} {comment}".split())


def _split(text: str) -> tuple[Amount, str]:
    try:
        return parse(text), ""
    except Refused as refusal:
        whole = refusal
    notes, bare = _NOTE.findall(text), _NOTE.sub("", text)
    for end in [*(gap.start() for gap in re.finditer(r" (?=[^\W\d])", bare)), len(bare)]:
        if not _DICE_WORDS.search(bare[end:]):
            with suppress(Refused):
                return parse(bare[:end]), " ".join([*notes, bare[end:]])
    if words := re.search(r" ([^\W\d]{2}.*)", bare):
        with suppress(Refused):
            parse(bare[: words.start()])
            whole = Refused(
                f"I can't read {quoted(words[1])}, which could be meant as dice, so nothing was rolled. "
                "Write it as dice, like 4d6dl1, or put a label after #."
            )
    raise whole


def _twice(amount: Amount, select: str) -> Amount:
    plain = [at for at, term in enumerate(amount.terms) if (term.count, term.sides, term.select) == (1, 20, "")]
    if len(plain) != 1:
        raise Refused("Advantage and disadvantage need exactly one plain d20, as in 1d20+5 adv.")
    twice = amount.terms[plain[0]].but(count=2, select=select, n=1)
    return amount.but(terms=tuple(twice if at in plain else term for at, term in enumerate(amount.terms)))


def with_edge(amount: Amount, edge: int) -> Amount:
    """Its one d20 with advantage (1) or disadvantage (-1), which cancels the other. Other dice stay as they are."""
    d20s = [term for term in amount.terms if term.sides == 20]
    if not edge or len(d20s) != 1:
        return amount
    (die,), select = d20s, "kh" if edge > 0 else "kl"
    if (die.count, die.select) == (1, ""):
        return _twice(amount, select)
    if (die.count, die.select, die.n) == (2, "kl" if edge > 0 else "kh", 1):
        return amount.but(terms=[die.but(count=1, select="", n=0) if term is die else term for term in amount.terms])
    return amount


def hint(typed: str) -> str:
    """Another bot reads a leading + as advantage."""
    meant = re.match(r"\s*\+\s*1?d20", typed, re.IGNORECASE) and not _EDGE.search(typed)
    return "That was one die. For advantage, write d20 adv." if meant else ""
