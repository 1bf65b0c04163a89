"""Whether a line begins a trait or an action, and with what name."""

import re
from itertools import pairwise

from rules.classic import conditions, defences
from rules.classic.readers.stat_blocks.labels import heading_of, label_of

_SMALL_WORDS = "of|the|and|or|to|in|from|with|a|an|on|by|for|at|into"
_CAPITAL = "[A-ZÀ-ÖØ-Þ]"
TITLE = rf"{_CAPITAL}[\w'/-]{{1,24}}(?:,? (?:{_CAPITAL}[\w'/-]{{0,24}}|{_SMALL_WORDS}|&)){{0,6}}"
BRACKETS = r"(?:\.? ?\([^()]{1,90}\)){0,2}"
_NUMBERING = r"(?:(?:Action )?[0-9] ?[.:)] ?)?"
_ATTACK = r"(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack"
_TO_HIT = r"[+-][0-9]{1,2} to hit(?! with)"

TITLED = re.compile(rf"{_NUMBERING}(?P<name>{TITLE}{BRACKETS}) ?(?:[.!?]|:(?= ?(?:Melee|Ranged|[A-Z]\w+ \w+ ))) ?")
_TITLED_WITH_COLON = re.compile(rf"{_NUMBERING}(?P<name>{TITLE}{BRACKETS})(?: ?:| [-—] ) ?")
_IN_SENTENCE_CASE = re.compile(rf"(?P<name>[A-Z][\w'-]{{1,24}}(?: [\w'-]{{1,24}}){{1,2}}{BRACKETS})[.:] ?(?=[A-Z+])")
# What follows these names leaves no doubt, so they may be spelled in any way.
_BEFORE_AN_ATTACK = re.compile(
    rf"{_NUMBERING}(?!melee|ranged|or )(?P<name>[\w+][\w+&'/ -]{{1,40}}?{BRACKETS})"
    rf"(?:[.: —-]{{1,3}}(?={_ATTACK}(?: roll)?:)|(?<!attack)(?<!roll)[.:] ?(?={_TO_HIT}))",
    re.IGNORECASE,
)
_MULTIATTACK = re.compile(rf"{_NUMBERING}(?P<name>multi[- ]?attack{BRACKETS}) ?[.:—-] ?(?=\w)", re.IGNORECASE)

_NOT_A_NAME = re.compile(
    r"(?:Hit|Miss|Success|(?:First |Second |Subsequent )?Failures?|Trigger|Response|Effect|At ?[Ww]ill|Cantrips"
    r"|Cantrip ?\(.*"
    r"|Constant|DC|HP|AC|(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?|Hit (?:Points?|or Miss)"
    r"|Legendary Action Uses|Failure (?:or|by) \w+|\w+ Saving Throw|(?:The|It|If|On|A|An|This|Each|While) [a-z].*"
    rf"|(?i:{'|'.join(defences.TYPES.names)}) damage"
    r")(?: ?\(.*)?"
)
# The 2024 rules give these words capitals, so at the start of a wrapped line they look like names.
_GAME_TERM = re.compile(
    rf"(?:{'|'.join(conditions.FIFTEEN)}|Speed|Points?|Test|Rest|Line|Cone|Cube|Sphere|Cylinder|Emanation)(?: ?\(.*)?"
)
_CARRIES_ON = re.compile(r"(?:Hit|Success|(?:First )?Failure(?: or Success)?)(?::|$)")
_UNFINISHED = re.compile(
    rf"(?:[,(+-]|[0-9]d[0-9 +-]{{1,10}}\)|\b(?:{_SMALL_WORDS}|its|is|be|has|uses?|casts?|either|one|two|[0-9]+))$"
)
# A list of spells, and often a hit's damage, ends without a full stop.
_NEEDS_NO_FULL_STOP = re.compile(r"(?:will|day|each|constant|cantrips|hit|\)):", re.IGNORECASE)
_HAS_A_LIMIT = re.compile(r"\((?:recharge|costs? [0-9]|[0-9] ?/ ?day)", re.IGNORECASE)
_BARE_TITLE = re.compile(rf"{TITLE}{BRACKETS}")
_OTHER_HEADING = re.compile(rf"(?:[A-Z][\w' -]{{1,24}}: )?{TITLE}")
OPENS_AN_ATTACK = re.compile(rf"(?!\w+(?: \w+)? attack(?:s| rolls)\b)(?:Melee|Ranged|(?i:{_ATTACK}|{_TO_HIT}))")
_WHOLE_OPENING = re.compile(rf"{_ATTACK}(?: roll)?:", re.IGNORECASE)


def name_in(line: str, previous: str, *, may_be_wrapped: bool) -> re.Match[str] | None:
    """Match the name of the trait or action that this line begins, or return None.

    `previous` is the text so far of the entry above, and `may_be_wrapped` says that it reached the margin.
    """
    if match := _MULTIATTACK.match(line) or _BEFORE_AN_ATTACK.match(line):
        return match
    follows_a_sentence = not previous or previous.endswith((".", ")", '"', "!"))
    match = TITLED.match(line)
    if not match and (follows_a_sentence or not may_be_wrapped):
        match = _IN_SENTENCE_CASE.match(line) or _TITLED_WITH_COLON.match(line)
    if not match or _NOT_A_NAME.fullmatch(match["name"]):
        return None
    words = line[match.end() :]
    if _HAS_A_LIMIT.search(match["name"]):
        return match
    if _UNFINISHED.search(previous[-30:]) or (previous and _CARRIES_ON.match(words)):
        return None
    if follows_a_sentence or OPENS_AN_ATTACK.match(words):
        return match
    # The last words of a wrapped sentence can look like a name, but then nothing of their own follows them.
    if not words or "," in match["name"].partition("(")[0] or _GAME_TERM.fullmatch(match["name"]):
        return None
    needs_no_full_stop = _NEEDS_NO_FULL_STOP.search(previous[-200:].rpartition(". ")[2])
    return match if needs_no_full_stop or not may_be_wrapped else None


def is_another_heading(line: str) -> bool:
    """Whether the line looks like a heading of the book, such as a chapter's or a family of monsters'."""
    return len(line) > 3 and bool(_OTHER_HEADING.fullmatch(line)) and not _NOT_A_NAME.fullmatch(line.split(":")[0])


def beside_their_text(lines: list[str]) -> list[str]:
    """Join each name that stands alone on a line to the text below it.

    Some pages give each name a line of its own, which shows where an attack begins a line.
    """
    names_stand_alone = any(_is_bare_name(line) and _WHOLE_OPENING.match(below) for line, below in pairwise(lines))
    result: list[str] = []
    is_below_statistics = False
    for line in lines:
        above = result[-1] if result else ""
        is_prose = line[0].isupper() and line.count(" ") > 2 and not label_of(line)
        is_name = is_below_statistics and names_stand_alone and is_prose and _is_bare_name(above)
        if is_name or (_WHOLE_OPENING.match(line) and _can_name_an_attack(above)):
            result[-1] = f"{above.rstrip('.')}. {line}"
        else:
            result.append(line)
        is_below_statistics = is_below_statistics or label_of(above) == "hp"
    return result


def _is_bare_name(line: str) -> bool:
    return bool(_BARE_TITLE.fullmatch(line)) and not heading_of(line) and not label_of(line)


def _can_name_an_attack(line: str) -> bool:
    return 0 < len(line) < 40 and not re.search(r"[.:] |:$|\bor$", line) and not heading_of(line)
