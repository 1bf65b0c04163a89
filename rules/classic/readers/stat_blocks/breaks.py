"""Line breaks as the stat block meant them, whichever ones the copy lost or added."""

import re
from itertools import pairwise

from rules.classic.readers.stat_blocks import entry_names, text
from rules.classic.readers.stat_blocks.entry_names import BRACKETS, TITLE
from rules.classic.readers.stat_blocks.labels import (
    ABILITY_LINE,
    LABEL_AT_START,
    LABEL_WITHIN,
    SIZE,
    TYPES,
    is_size_and_type,
    label_of,
)

_HALF_A_LABEL = ("Hit", "Armor", "Damage", "Condition", "Saving", "Legendary", "Bonus")
_LABEL_OF_A_NUMBER = (
    r"armou?r class|ac|hit points|hp|initiative|speed|challenge(?: rating)?|cr|proficiency(?: bonus)?|pb"
)
_LACKS_ITS_NUMBER = re.compile(rf"(?=[A-Z])(?i:{_LABEL_OF_A_NUMBER}):?")
_LOWER_CASE_LABEL = re.compile(rf"\b(?:{_LABEL_OF_A_NUMBER})(?=:? ?[+-]?[0-9])")
_NAME_WITH_OPEN_BRACKET = re.compile(rf"{TITLE} ?\([^()]{{0,80}}")
_NAME_ALONE = re.compile(TITLE)
_BRACKET_OF_A_NAME = re.compile(r"\((?:Recharge|Costs|[0-9] ?/|[A-Z][\w ,]{0,40}(?:Only|Form|$))")

_LONGEST_TITLES = 200  # On a line that has them all, a name and a size and type take at most this many characters.
_SIZE_WITHIN = re.compile(rf"(?<=[a-z)])(?<! or)(?<! of),? (?=(?=[A-Z])(?i:{SIZE} (?:{TYPES}))[^.]{{0,40}},)")
_ABILITIES_WITHIN = re.compile(r"(?<=[.)a-z]) (?=STR\b|Str [0-9]|MOD SAVE)")
_ENTRY = rf"{TITLE}{BRACKETS}\. ?[A-Z]"
_ENTRY_WITHIN = re.compile(rf"(?:(?<=[a-z0-9)][.)])|(?<=[A-Z]{{2}}\.)|(?<=XP\))) ?(?={_ENTRY})")
_ENTRY_AFTER_SPELLS = re.compile(rf"((?:day|each|will|slots?\)): ?[a-z][a-z ,'/()-]{{1,200}}) (?={_ENTRY})")
_HEADING = r"(?:(?:Bonus|Legendary|Lair|BONUS|LEGENDARY) )?(?:Actions|ACTIONS)|Reactions|REACTIONS|Traits|TRAITS"
_HEADING_WITHIN = re.compile(rf"(?<=[.)]) ({_HEADING}) (?=[A-Z])")
_LEGENDARY_PREFACE_WITHIN = re.compile(r"(?<=\.) (?=The [\w -]{1,30} can take [1-9] legendary actions)")
_HEADING_AFTER_A_LIST = re.compile(
    rf"(?<=[a-z0-9]) ({_HEADING}) (?={_ENTRY}|Legendary Action Uses|The [\w -]{{1,30}} can take)"
)


def separated(lines: list[str]) -> list[str]:
    """The lines, with a break wherever the copy has run two things together, and none inside a label or a name."""
    result = []
    for line in _with_capital_labels(_rejoined(lines)):
        for part in _split_at_entries(line):
            result += _split_at_labels(part) if _holds_statistics(part) else [part]
    return [line.strip() for line in result if line.strip()]


def _rejoined(lines: list[str]) -> list[str]:
    whole: list[str] = []
    for line in lines:
        if whole and _belong_together(whole[-1], line):
            whole[-1] = text.joined(whole[-1], line)
        else:
            whole.append(line)
    return whole


def _belong_together(above: str, line: str) -> bool:
    if above in _HALF_A_LABEL or _NAME_WITH_OPEN_BRACKET.fullmatch(above):
        return True
    if above == "Magic":
        return line.startswith(("Resistance", "Weapons"))
    if _LACKS_ITS_NUMBER.fullmatch(above):
        return line[0] in "+-0123456789"
    return bool(_BRACKET_OF_A_NAME.match(line) and _NAME_ALONE.fullmatch(above))


def _with_capital_labels(lines: list[str]) -> list[str]:
    """Capitalize the labels that are in lower case.

    A word in lower case is a label if a colon follows it, or if the stat block's AC is in lower case too.
    """
    result = []
    in_lower_case = False
    for line in lines:
        label = LABEL_AT_START.match(line)
        if label and label.lastgroup == "ac":
            in_lower_case = line[0].islower()
        if label and in_lower_case:
            line = _LOWER_CASE_LABEL.sub(lambda match: match[0].title(), line)
        if label and (in_lower_case or line.startswith(":", label.end())):
            line = line[0].upper() + line[1:]
        result.append(line)
    return result


def _split_at_entries(line: str) -> list[str]:
    line = _HEADING_WITHIN.sub(r"\n\1\n", line)
    line = _HEADING_AFTER_A_LIST.sub(_heading_on_its_own_line, line)
    line = _LEGENDARY_PREFACE_WITHIN.sub("\n", line)
    line = _ENTRY_AFTER_SPELLS.sub(r"\1\n", line)
    return _ENTRY_WITHIN.sub("\n", line).split("\n")


def _heading_on_its_own_line(match: re.Match[str]) -> str:
    is_second_word = match.string.endswith(("Bonus", "Legendary", "Lair"), 0, match.start())
    return f" {match[1]}\n" if is_second_word else f"\n{match[1]}\n"


def _holds_statistics(line: str) -> bool:
    """Whether a line holds statistics, or a name and a size. Prose mentions labels too, as in "(AC 10; HP 5)"."""
    if label_of(line):
        return True
    label = LABEL_WITHIN.search(line, 0, _LONGEST_TITLES)
    if not label:
        return len(line) < _LONGEST_TITLES and _is_name_and_size(line)
    if entry_names.TITLED.match(line):
        return False
    before = line[: label.start()]
    has_size = is_size_and_type(before) or _SIZE_WITHIN.search(before)
    is_name = label.lastgroup in ("ac", "hp", "cr") and _is_title(before.strip(" ,-—:"))
    return bool(has_size or is_name or ABILITY_LINE.fullmatch(before))


def _is_title(words: str) -> bool:
    return bool(_NAME_ALONE.fullmatch(words)) or entry_names.is_another_heading(words)


def _is_name_and_size(line: str) -> bool:
    size = _SIZE_WITHIN.search(line)
    return bool(size and "." not in line and _is_title(line[: size.start()]))


def _split_at_labels(line: str) -> list[str]:
    cuts = [0, *(match.start() for match in LABEL_WITHIN.finditer(line)), len(line)]
    parts = [line[start:end] for start, end in pairwise(cuts)]
    parts[0] = _SIZE_WITHIN.sub("\n", parts[0], count=1)
    return [piece for part in parts for piece in _after_abilities(part).split("\n")]


def _after_abilities(part: str) -> str:
    return part if label_of(part) == "saves" else _ABILITIES_WITHIN.sub("\n", part, count=1)
