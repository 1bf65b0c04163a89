"""One sentence about what befalls a target: damage, conditions, and how long those last."""

import re
from dataclasses import dataclass, field

from rules.classic import conditions
from rules.classic.readers.stat_blocks import damage, text
from rules.classic.readers.stat_blocks.damage import Run
from rules.core.conditions import ROUNDS_A_MINUTE, Ending
from rules.fifth.activity import Infliction
from rules.fifth.conditions import EXHAUSTION

_NAME = "|".join(name for name in conditions.FIFTEEN if name != EXHAUSTION) + "|paralysed"
_NAMES = rf"(?:{_NAME})(?:(?:,|,? and) (?:{_NAME})){{0,3}}"
_GIVEN = re.compile(
    rf"(?:\b(?:has|have|gains?|and) the (?P<new>{_NAMES}) conditions?\b(?! ends?\b)"
    rf"|\b(?:be|is|are|becomes?|and|falls?|knocked)(?: (?:also|magically|instantly|knocked)){{0,2}} (?P<old>{_NAMES})\b"
    r"|\b(?:gains?|suffers?) (?:1|one) (?:level of )?(?P<exhaustion>exhaustion)(?: level)?)"
    r"(?: ?\((?P<escape>escape DC ?[0-9]{1,2})[^()]{0,40}\))?",
    re.IGNORECASE,
)
_UNTIL_TURN = re.compile(
    r"until the (?P<at>start|beginning|end) of (?P<whose>its|their|the [\w' -]{1,40}?) (?:next )?turn", re.IGNORECASE
)
_FOR_A_TIME = re.compile(
    r"for (?:up to )?(?P<count>[0-9]{1,3}|one|an?) (?P<unit>round|minute|hour|day)s?", re.IGNORECASE
)
_UNTIL_THE_LAIRS_TURN = re.compile(
    r"until initiative count 20(?: [oi][nf] the (?:next|following) round)?", re.IGNORECASE
)
_FOR_A_ROLL = re.compile(r"for 1d(?P<sides>[1-9][0-9]?) rounds", re.IGNORECASE)
_WITH_GRAPPLE = re.compile(r"until (?:the|this) grapple ends", re.IGNORECASE)
UNTIL_HURT = re.compile(
    r"(?:until|ends?[\w ]{0,30} if|wakes?(?: up)? if) (?:it|the \w+) takes (?:any )?damage", re.IGNORECASE
)
_LATER = re.compile(r" ?(?:at the (?:start|end)|every|for (?:each|every)|each time|whenever)", re.IGNORECASE)
_BETWEEN_AMOUNTS = re.compile(r",? and (?=[0-9])")
_NOT_A_RESULT = re.compile(r"\b(?:if|unless|while|that|who|isn't|not|instead of)\b(?: [\w'-]+){0,3} ?$", re.IGNORECASE)
_CANNOT = re.compile(r"\b(?:can't|cannot) $", re.IGNORECASE)
_SOMEONE_ELSE = re.compile(
    r"(?:^|, | and )the (?:[\w-]{1,20} )?(?!target|creature|victim)[\w-]{1,20} (?<! must )(?<! also )$"
)
# A monster is taken to have a limb free for its grapple.
_ONLY_IF = re.compile(
    r"(?: (?:for|until) (?:(?! or | and )[\w' ]){1,50})? (?:if|unless) (?![\w ]{1,30}(?:isn't already|doesn't have))"
)
_DRAIN = re.compile(
    r"hit point maximum (?:is reduced|decreases) by an amount equal to (?:the|that) (?P<type>\w+ )?damage(?: taken)?",
    re.IGNORECASE,
)
_FEEDS = re.compile(
    r"the [\w -]{1,30} regains (?:a number of )?hit points equal to (?P<half>half )?"
    r"(?:that amount|the[\w ]{0,20} damage[\w ]{0,20})",
    re.IGNORECASE,
)
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60}
_FILLER = re.compile(
    r"\b(?:the|a|an|and|it|its|target|target's|creature|takes?|taking|also|or|on|failed|failure|save|half|as|much|damage"
    r"|successful|success|one|by|from|of|both|two|four|in|then|this|way)\b|[^a-z]",
    re.IGNORECASE,
)
_GRAPPLED_BY = re.compile(r"from (?:one of |both (?:of )?|all |its )[\w' ]{1,40}|by the [\w-]{1,24}", re.IGNORECASE)


@dataclass
class Consequences:
    damage: Run | None = None
    conditions: list[Infliction] = field(default_factory=list)
    drains: str = ""
    feeds: str = ""
    rest: str = ""  # These are the words that were not understood.


def read(sentence: str) -> Consequences:
    outcome = Consequences()
    understood: list[tuple[int, int]] = []
    run = damage.run_in(sentence)
    if run and _LATER.match(sentence, run.end):
        # Only the last amount comes later.
        joints = list(_BETWEEN_AMOUNTS.finditer(sentence, run.start, run.end))
        run = damage.run_in(sentence[: joints[-1].start()]) if joints else run
    if run and not _LATER.match(sentence, run.end) and not _is_qualified(sentence, run.start):
        outcome.damage = run
        understood.append((run.start, run.end))
    for match in _GIVEN.finditer(sentence):
        inside_damage = run and run.start <= match.start() < run.end
        if not inside_damage and _befalls_the_target(sentence, match):
            outcome.conditions += _conditions(match, sentence, understood)
    if drain := _DRAIN.search(sentence):
        outcome.drains = (drain["type"] or "all").strip().lower()
        understood.append(drain.span())
    if feeds := _FEEDS.search(sentence):
        outcome.feeds = "half" if feeds["half"] else "all"
        understood.append(feeds.span())
    rest = list(sentence)
    for start, end in understood:
        rest[start:end] = " " * (end - start)
    leftover = "".join(rest)
    outcome.rest = leftover if _FILLER.sub("", _GRAPPLED_BY.sub("", leftover)) else ""
    return outcome


def _is_qualified(sentence: str, position: int) -> bool:
    return bool(_NOT_A_RESULT.search(sentence[max(position - 60, 0) : position]))


def _befalls_the_target(sentence: str, given: re.Match[str]) -> bool:
    before = sentence[max(given.start() - 60, 0) : given.start()]
    if _is_qualified(sentence, given.start()) or _CANNOT.search(before) or _ONLY_IF.match(sentence, given.end()):
        return False
    return given[0].startswith("and") or not _SOMEONE_ELSE.search(before)


def _conditions(match: re.Match[str], sentence: str, understood: list[tuple[int, int]]) -> list[Infliction]:
    understood.append(match.span())
    words = re.findall(r"\w+", match["new"] or match["old"] or match["exhaustion"])
    names = [word.title().replace("Paralysed", "Paralyzed") for word in words if word.lower() != "and"]
    lasting = _lasting(sentence, match.end(), understood)
    given = []
    for name in names:
        if name == "Grappled":
            given.append(Infliction(name=name, detail=match["escape"] or ""))
        elif name in ("Prone", EXHAUSTION):
            given.append(Infliction(name=name))
        else:
            given.append(Infliction.model_validate({"name": name, **lasting}))
    return given


def _lasting(sentence: str, after: int, understood: list[tuple[int, int]]) -> dict[str, object]:
    """How long a condition lasts, by the first words after it that say."""
    lasting: dict[str, object] = {}
    if hurt := UNTIL_HURT.search(sentence, after):
        lasting["until_hurt"] = True
        understood.append(hurt.span())
    patterns = (_UNTIL_TURN, _FOR_A_TIME, _FOR_A_ROLL, _WITH_GRAPPLE, _UNTIL_THE_LAIRS_TURN)
    found = [match for pattern in patterns if (match := pattern.search(sentence, after, after + 120))]
    if not found:
        return lasting
    match = min(found, key=lambda match: match.start())
    understood.append(match.span())
    if match.re is _WITH_GRAPPLE:
        return lasting | {"goes_with": "Grappled"}
    if match.re is _UNTIL_THE_LAIRS_TURN:
        return lasting | {"rounds": 1}
    if match.re is _FOR_A_ROLL:
        return lasting | {"rounds_die": int(match["sides"])}
    if match.re is _UNTIL_TURN:
        is_own = re.fullmatch(r"its|their|the (?:target|creature)'s", match["whose"].lower())
        at = "end" if match["at"].lower() == "end" else "start"
        return lasting | {"ends": Ending.model_validate({"at": at, "of": "bearer" if is_own else "source"})}
    count, unit = max(text.number(match["count"]), 1), match["unit"].lower()
    if unit == "round" or (unit, count) == ("minute", 1):
        return lasting | {"rounds": count if unit == "round" else ROUNDS_A_MINUTE}
    return lasting | {"minutes": count * _MINUTES[unit]}
