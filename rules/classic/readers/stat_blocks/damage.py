"""The damage in a sentence, such as "7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage"."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rules.classic import defences, weapons
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount

_DICE = r"[0-9]{1,3} ?d ?[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?:d[0-9]{1,3})?){0,3}"
_TYPE = "|".join(defences.TYPES.names)
DAMAGE = re.compile(
    rf"(?<![0-9])(?:(?:[0-9]{{1,4}} ?)?\( ?(?P<bracketed>{_DICE}) ?\)|(?P<bare>{_DICE})|(?P<flat>[0-9]{{1,4}}))"
    rf" ?(?:points of )?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{_TYPE})(?P<choice>(?:,? (?:or )?(?:{_TYPE})){{1,6}}(?= damage))? ?(?:damage)?"
    r"|(?:(?<=\) )[a-z]{3,15} )?damage)",
    re.IGNORECASE,
)
_JOINT = re.compile(
    r"[ ,—(]{0,4}(?:(?P<plus>plus|and|\+)|(?P<or>or)|(?<=, )) ?(?:an (?:extra|additional) )?", re.IGNORECASE
)
_PROVISO = re.compile(
    r" ?\(?(?:if|when|while|with|in|at range|against|on a)\b(?! (?:failed|failure|hit)\b)"
    r"(?:(?!,|—| plus [0-9]| or [0-9]{1,3} ?\()[^.]){0,160}",
    re.IGNORECASE,
)
_IN_MELEE = re.compile(r" in melee")
Proviso = Literal["advantage", "bloodied", "target bloodied", "two hands"]


@dataclass
class Run:
    """Amounts that are joined by "plus" or "or". `others` has the whole damage in each case that changes it."""

    usual: Amount
    start: int
    end: int
    others: list[tuple[str, Amount]] = field(default_factory=list)
    has_choice_of_type: bool = False
    has_no_type: bool = False


def amount_of(match: re.Match[str]) -> Amount | None:
    dice = match["bracketed"] or match["bare"] or match["flat"]
    try:
        amount = weapons.read_dice(f"{dice.replace(' ', '')} {match['type'] or ''}".strip())
    except Refused:
        return None
    return amount if amount.dice <= weapons.MOST_DICE else None


def run_in(sentence: str) -> Run | None:
    match = DAMAGE.search(sentence)
    first = amount_of(match) if match else None
    if not match or not first:
        return None
    run = Run(first, match.start(), match.end(), has_choice_of_type=bool(match["choice"]), has_no_type=not first.type)
    usual = [first]
    instead: list[tuple[str, list[Amount]]] = []
    extra: list[tuple[str, Amount]] = []
    open_alternative: list[Amount] = []
    if in_melee := _IN_MELEE.match(sentence, run.end):
        run.end = in_melee.end()
    while len(usual) + len(instead) + len(extra) + len(open_alternative) < 6:
        joint = _JOINT.match(sentence, run.end)
        match = DAMAGE.match(sentence, joint.end()) if joint else None
        amount = amount_of(match) if match else None
        if not joint or not match or not amount:
            break
        proviso = _PROVISO.match(sentence, match.end())
        run.end = (proviso or match).end()
        run.has_choice_of_type |= bool(match["choice"])
        run.has_no_type |= bool(joint["plus"] and not amount.type and not proviso)
        if open_alternative or not joint["plus"]:
            open_alternative.append(amount)
            if proviso:
                instead.append((proviso[0], open_alternative))
                open_alternative = []
        elif proviso:
            extra.append((proviso[0], amount))
        else:
            usual.append(amount)
    if open_alternative:
        instead.append(("", open_alternative))
    run.usual = _sum(usual)
    # What is given "instead" replaces as many of the first parts as it has.
    run.others = [(proviso, _sum([*parts, *usual[len(parts) :]])) for proviso, parts in instead]
    run.others += [(proviso, _sum([*usual, amount])) for proviso, amount in extra]
    return run


def _sum(amounts: list[Amount]) -> Amount:
    total = amounts[0]
    for amount in amounts[1:]:
        total = total.added(amount)
    return total


def judged(proviso: str) -> Proviso | None:
    """Which of the cases that the bot can tell apart this is, if any."""
    words = proviso.lower()
    if re.search(r"two hands|two-handed|both hands", words):
        return "two hands"
    if " and " in words:
        return None
    if re.search(r"(?:had|has|with) advantage", words):
        return "advantage"
    if re.search(r"is (?:already )?bloodied|half (?:of )?its (?:hit points|hp) or (?:fewer|less)", words):
        return "target bloodied" if re.search("target|creature", words) else "bloodied"
    return None
