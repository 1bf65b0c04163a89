"""A later sentence that says how an action's conditions end."""

import re

from rules.classic.readers.stat_blocks import outcome
from rules.core.conditions import ROUNDS_A_MINUTE, Ending, RepeatedSave
from rules.fifth.activity import Infliction, SavingThrow

REPEATS = re.compile(
    r"(?:repeats? (?:the|this)|(?:make|attempt)s? (?:another|a new)(?: DC ?[0-9]{1,2})?(?: \w+)?) sav\w+(?: throw)?"
    r"[^.]{0,30}?(?:at the (?P<at>end|start) of|on) (?:each(?! (?:long|short|day|dawn|hour))|its next)"
    r"|at the end of each of its turns, (?:the \w+|it) (?:can )?repeats? the sav"
    r"|(?:at which point|when) it repeats the save|\(save ends",
    re.IGNORECASE,
)
_WITH_A_REPEAT = re.compile(
    r"\bdamage\b|dvantage|can't|cannot|\bmust (?!repeat|make|succeed)|becom|on a fail|\bspeed\b", re.IGNORECASE
)
WORSENS = re.compile(r"Second Failure: |On a failure, (?=(?:the \w+|it) is petrified)")


def says_more_than_a_repeat(words: str) -> bool:
    return bool(_WITH_A_REPEAT.search(outcome.UNTIL_HURT.sub("", words)))


def changed(
    conditions: list[Infliction], sentence: str, save: SavingThrow | None, *, magical: bool
) -> list[Infliction] | None:
    """The conditions with the ending that this sentence gives them, if it gives one."""
    lasting = [one for one in conditions if one.name not in ("Prone", "Grappled") and not one.goes_with]
    changes = _changes(sentence, save, lasting[0], magical=magical) if lasting else {}
    if not changes:
        return None
    # One save ends them all, so only the first has it and the others go with that one.
    first, *others = lasting
    result = []
    for one in conditions:
        if one is first:
            result.append(one.but(**changes))
        elif one in others:
            result.append(one.but(goes_with=first.name, ends=None))
        else:
            result.append(one)
    return result


def _changes(sentence: str, save: SavingThrow | None, first: Infliction, *, magical: bool) -> dict[str, object]:
    if worsens := WORSENS.match(sentence):
        return _worsened(first, sentence[worsens.end() :].partition(" instead")[0])
    if save and (repeats := REPEATS.search(sentence)):
        again = RepeatedSave(ability=save.ability, dc=save.dc, magical=magical)
        return {"ends": Ending(at="start" if repeats["at"] == "start" else "end", save=again)}
    if sentence.startswith("After 1 minute"):
        return {"rounds": ROUNDS_A_MINUTE}
    is_of_another = "wakes" in sentence and first.name != "Unconscious"
    if outcome.UNTIL_HURT.search(sentence) and not first.until_hurt and not is_of_another:
        return {"until_hurt": True}
    return {}


def _worsened(first: Infliction, words: str) -> dict[str, object]:
    worse = outcome.read(words).conditions
    if not (worse and first.ends and first.ends.save):
        return {}
    ends = first.ends.but(save=first.ends.save.but(worsens_to=worse[0].name))
    return {"ends": ends, "rounds": worse[0].rounds, "minutes": worse[0].minutes}
