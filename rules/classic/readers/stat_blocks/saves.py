"""The ways in which a stat block calls for a save, and says what hangs on it."""

import re

_ABILITY = r"(?P<ability>str|dex|con|int|wis|cha)[a-z]{0,9}\.?"
_SAVE_THEN_DC = re.compile(rf"\b{_ABILITY} sav(?:ing throw|e)[:,]? ?\(?DC ?(?P<dc>[0-9]{{1,2}})\)?", re.IGNORECASE)
_DC_THEN_SAVE = re.compile(
    rf"DC ?(?P<dc>[0-9]{{1,2}}) ?{_ABILITY}(?P<other> or \w{{3,12}})? ?sav(?:ing ?throw|e)", re.IGNORECASE
)
FAILURE = re.compile(
    r"(?:First )?Failure: ?|On a (?:failed save|failure|fail),? "
    r"|If (?:it|the \w+|a \w+) fails(?: the sav\w+(?: throw)?)?, "
    r"|(?:A \w+|Each \w+|Creatures|Targets|Those) (?:that|who) fails?(?: the sav\w+(?: throw)?)? "
)
HALF = re.compile(
    r"half (?:as much|(?:the|that|of the) )? ?damage|(?:takes?|or|for) half\b|half on (?:a )?(?:succ|save)",
    re.IGNORECASE,
)
ON_SUCCESS = re.compile(
    r"(?:,? (?:or|and|for) (?:takes? )?half\b|,? \(?half on |, (?:or|and) on a success).*", re.IGNORECASE
)
MORE_ON_SUCCESS = re.compile(r"\bhalf\b.{0,30}?\band (?:it )?(?:is|has|becomes|falls|gains)(?! not\b| no\b)\b")
AGAINST = re.compile(r" ?(?:against [\w' -]{1,40}?|,? ?with (?:dis)?advantage[^,]{0,60}?)(?= or |,|$)")
_UNLESS_IT_SAVES = re.compile(
    r"(?P<who>the \w+|it) (?P<result>(?:is|becomes|falls|takes) [^.,]{1,80}) unless it "
    r"(?:succeeds on|makes|passes) (?P<save>a DC ?[0-9]{1,2} \w+ sav(?:ing throw|e))",
    re.IGNORECASE,
)
_DAMAGE_THEN_SAVE = re.compile(
    r"\b(?P<result>takes? [0-9][^.,]{1,80}? damage),? (?:or half(?: as much)?(?: damage)? (?:with|on) a successful |\()"
    r"(?P<save>DC ?[0-9]{1,2} \w+ sav(?:ing throw|e))(?: for half\)|(?=[.,]|$))"
)
_OF_ITS_OWN = re.compile(r"If the [\w -]{1,30} takes [0-9]{1,3} (?:damage or more|or more damage)")


def first_in(words: str) -> re.Match[str] | None:
    found = [match for pattern in (_SAVE_THEN_DC, _DC_THEN_SAVE) if (match := pattern.search(words))]
    return min(found, key=lambda match: match.start(), default=None)


def put_first(words: str) -> str:
    """The words with each save before what it spares the target, which is the order that they are read in."""
    words = _UNLESS_IT_SAVES.sub(r"\g<who> must succeed on \g<save> or \g<result>", words)
    return _DAMAGE_THEN_SAVE.sub(r"must make a \g<save>, \g<result>, or half as much damage", words)


def is_the_monsters_own(sentence: str) -> bool:
    """Whether a sentence is about a save that the monster makes itself.

    A monster that swallows makes such a save to keep its meal down.
    """
    return bool(_OF_ITS_OWN.match(sentence))
