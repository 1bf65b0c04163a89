"""What /roll takes: an amount, then perhaps advantage and a label."""

import re
from contextlib import suppress

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount, parse
from rules.core.rolling.terms import Term
from rules.core.wording import quoted

_EDGE = re.compile(r"\b(?:(?:with|at) )?(?:(?P<advantage>adv|advantage)|dis|disadv|disadvantage)\b\.?", re.IGNORECASE)
_NOTE = re.compile(r"(?<!\[)\[([^\[\]]+)\]")
# A label must not swallow what was meant to change the roll.
_DICE_WORDS = re.compile(
    r"[0-9+*×÷/!<>=]|\b(?:drop|keep|reroll|explod|highest|lowest|best|worst|plus|minus|times|twice|half|halve"
    r"|double|crit|max|min|divid|k[hl]|d[hl])(?:s|e|ed|es|ing|ping|ical|imum)?\b",
    re.IGNORECASE,
)
_SPACE_BEFORE_WORD = re.compile(r" (?=[^\W\d])")
_TRAILING_WORDS = re.compile(r" (?P<words>[^\W\d]{2}.*)")


def read(typed: str) -> tuple[Amount, str]:
    """Return the dice and their label."""
    text, _, comment = " ".join(typed.split()).partition("#")
    # The text may still hold a label, so it is allowed twice the length of dice alone.
    if len(text) > 2 * limits.DICE_TEXT:
        raise Refused(f"Dice can be at most {limits.DICE_TEXT} characters long. Shorten them.")
    selectors = {"kh" if match["advantage"] else "kl" for match in _EDGE.finditer(text)}
    without_edge = " ".join(_EDGE.sub("", text).split())
    amount, label = _split_off_label(without_edge)
    # Advantage and disadvantage together cancel out.
    if len(selectors) == 1:
        amount = _twice(amount, selectors.pop())
    return amount, " ".join(f"{label} {comment}".split())


def _split_off_label(text: str) -> tuple[Amount, str]:
    try:
        return parse(text), ""
    except Refused as error:
        refusal = error

    notes = _NOTE.findall(text)
    without_notes = _NOTE.sub("", text)
    word_starts = [space.start() for space in _SPACE_BEFORE_WORD.finditer(without_notes)]
    for cut in [*word_starts, len(without_notes)]:
        dice, label = without_notes[:cut], without_notes[cut:]
        if not _DICE_WORDS.search(label):
            with suppress(Refused):
                return parse(dice), " ".join([*notes, label])

    # If the dice are sound, then the words after them are what the refusal should name.
    if trailing := _TRAILING_WORDS.search(without_notes):
        with suppress(Refused):
            parse(without_notes[: trailing.start()])
            refusal = Refused(
                f"I can't read {quoted(trailing['words'])}, which could be meant as dice, so nothing was rolled. "
                "Write it as dice, like 4d6dl1, or put a label after #."
            )
    raise refusal


def _is_plain_d20(term: Term) -> bool:
    return term.count == 1 and term.sides == 20 and not term.select


def _twice(amount: Amount, select: str) -> Amount:
    """Roll the amount's one d20 twice, keeping the higher ("kh") or the lower ("kl")."""
    positions = [position for position, term in enumerate(amount.terms) if _is_plain_d20(term)]
    if len(positions) != 1:
        raise Refused("Advantage and disadvantage need exactly one plain d20, as in 1d20+5 adv.")
    position = positions[0]
    terms = list(amount.terms)
    terms[position] = terms[position].but(count=2, select=select, n=1)
    return amount.but(terms=tuple(terms))


def with_edge(amount: Amount, edge: int) -> Amount:
    """Give the amount's one d20 advantage (1) or disadvantage (-1). Each cancels the other."""
    d20s = [term for term in amount.terms if term.sides == 20]
    if not edge or len(d20s) != 1:
        return amount
    die = d20s[0]
    if _is_plain_d20(die):
        return _twice(amount, "kh" if edge > 0 else "kl")
    opposite = "kl" if edge > 0 else "kh"
    if die.count == 2 and die.select == opposite and die.n == 1:
        plain = die.but(count=1, select="", n=0)
        return amount.but(terms=[plain if term is die else term for term in amount.terms])
    return amount


def hint(typed: str) -> str:
    """Return a note for someone who typed +d20, which another bot reads as advantage."""
    meant_advantage = re.match(r"\s*\+\s*1?d20", typed, re.IGNORECASE) and not _EDGE.search(typed)
    return "That was one die. For advantage, write d20 adv." if meant_advantage else ""


def is_one_d20(amount: Amount) -> bool:
    """Whether its first dice come to one d20, as they do with advantage too."""
    first = next((term for term in amount.terms if term.dice), None)
    if not first or first.sides != 20 or first.negative:
        return False
    kept = {"k": first.n, "d": first.count - first.n}.get(first.select[:1], first.count)
    return kept == 1 and sum(term.sides == 20 for term in amount.terms) == 1
