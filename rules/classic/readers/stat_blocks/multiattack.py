"""Which attacks a Multiattack, or a legendary action, is made of."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.classic.creatures.parts import MonsterAction
from rules.classic.readers.stat_blocks import text, unplayed
from rules.core import limits

_COUNT = "|".join(word for word in text.NUMBERS if word not in ("once", "twice")) + "|[1-9]"
_OWNER = r"(?:(?:with|using) (?:either )?)?(?:its|his|her|their|the|an?) "
_SEPARATE_CHOICE = re.compile(
    rf"(?:,| —|-)? ?\bor (?=(?:it |he |she |they )?(?:can )?(?:makes?|uses?|{_COUNT})\b)", re.IGNORECASE
)
_COUNTED = re.compile(rf"\b(?P<count>{_COUNT}|uses?)\b", re.IGNORECASE)
_TIMES = re.compile(rf"\b(twice|(?:{_COUNT})(?= times))\b", re.IGNORECASE)
_MAKES = re.compile(r"\b(?:makes?|attacks|uses)\b", re.IGNORECASE)
_OPTIONAL = re.compile(
    r"\b(?:and,? )?(?:can use|if it can,|uses(?=[^.]{0,80}if available)) (?:(?! and makes)[^.]){1,90}", re.IGNORECASE
)
_IF = re.compile(r"(?:if|while|alternatively|it can (?:replace|use|also))\b", re.IGNORECASE)
_TIMES_WITH = re.compile(rf"\b(once|twice|(?:{_COUNT}) times) (?=with )", re.IGNORECASE)
_ATTACKS_TIMES = re.compile(rf"\battacks (twice|(?:{_COUNT}) times)(?=[.:,]|$)", re.IGNORECASE)
_TALLY = re.compile(r"\b([A-Za-z][A-Za-z' ]{1,30}?) \(?[x×] ?([1-9])\b\)?")
_ONE_WITH_EACH = re.compile(r"\battacks with (\w+ [\w ]{1,30}?) and (?:with )?((?:its|his|her|their) )")
_SAYS_MORE = re.compile(r"\b(?:if|while|(?:[Dd]is)?[Aa]dvantage|extra|DC|regains|(?:for|against) each)\b|[0-9]d[0-9]")
_A_RIDER = re.compile(r",? (?:dealing|that deals|which deals|and regains)\b.*")
MOST_CHOICES = 3


@dataclass
class Routines:
    """Each way to make the attacks, the usual one first."""

    ways: list[list[str]] = field(default_factory=list)
    left_to_gm: list[str] = field(default_factory=list)


def _stem(name: str) -> str:
    words = re.findall(r"[a-z]+", name.partition("(")[0].lower())
    return " ".join(re.sub(r"(?:ves|f)$", "f", word).removesuffix("s") for word in words)


def named_in(words: str, actions: Sequence[MonsterAction]) -> list[MonsterAction]:
    """The actions that these words mention, in the order mentioned. A name may be cut to one of its words."""
    stemmed = f" {_stem(words.replace('(', ' '))} "
    places: dict[int, MonsterAction] = {}
    shared = Counter(word for name in {_stem(action.name) for action in actions} for word in name.split())
    for whole_name in (True, False):
        for action in sorted(actions, key=lambda action: -len(_stem(action.name))):
            for stem in (
                [_stem(action.name)]
                if whole_name
                else [word for word in _stem(action.name).split() if shared[word] == 1]
            ):
                place = stemmed.find(f" {stem} ") if stem and stem not in ("attack", "of", "the") else -1
                if place >= 0:
                    places[place] = action
                    stemmed = stemmed.replace(f" {stem} ", " " * (len(stem) + 2))
        if places:
            break
    return [places[place] for place in sorted(places)]


def _unnamed(words: str, actions: Sequence[MonsterAction]) -> list[MonsterAction]:
    """The attacks that "two melee attacks", or just "two attacks", can mean."""
    if not re.match(r" ?(?:(?:melee|ranged|weapon|or) ){0,3}attacks?\b", words, re.IGNORECASE):
        return []
    attacks = [action for action in actions if action.activity and action.activity.attack]
    melee, ranged = "melee" in words.lower(), "ranged" in words.lower()
    return [action for action in attacks if melee == ranged or action.ranged == ranged]


def read(words: str, actions: Sequence[MonsterAction]) -> Routines:
    """Read the ways to make the attacks that these words describe. `actions` are those that can be part of it."""
    routines = Routines()
    for sentence in text.sentences(_counted_plainly(words)):
        optional = _OPTIONAL.search(sentence)
        stated = _OPTIONAL.sub("", sentence)
        required = _A_RIDER.sub("", stated)
        is_an_option = _IF.match(sentence) or "in place of" in required or not _MAKES.search(required)
        choices = [] if is_an_option else _ways_of_each_choice(required, actions)
        ways = [way for choice in choices for way in choice]
        limited = [action.name for action in named_in(required.partition("only one of")[2], actions)]
        ways = [_with_only_one(way, limited, ways[0] if ways[0][0] not in limited else ways[-1]) for way in ways]
        routines.ways += [way for way in ways if way not in routines.ways]
        if optional or not ways or not all(choices) or _SAYS_MORE.search(stated):
            routines.left_to_gm.append(unplayed.note(sentence))
    routines.ways = routines.ways[:MOST_CHOICES]
    if "any combination" in words and len(routines.ways) == 2:
        first, second = routines.ways
        mixed = [[*first[:count], *second[count:]] for count in range(len(first) - 1, 0, -1)]
        routines.ways += [way for way in mixed if way not in routines.ways][:MOST_CHOICES]
    routines.left_to_gm = list(dict.fromkeys(routines.left_to_gm))
    return routines


def _with_only_one(way: list[str], limited: list[str], other: list[str]) -> list[str]:
    """The attacks, with those of the other way in place of all but the first that can be made only once."""
    return [other[0] if place and name in limited else name for place, name in enumerate(way)]


def _counted_plainly(words: str) -> str:
    """Other ways to count attacks, such as "attacks twice" and "Claw x2", in the usual words."""

    def count(times: re.Match[str]) -> int:
        return text.number(times[1].split()[0])

    words = words.replace(", each of which it can replace with", ". It can replace any attack with")
    words = _ONE_WITH_EACH.sub(r"makes one attack with \1 and one with \2", words)
    words = _TIMES_WITH.sub(lambda times: f"{count(times)} ", words)
    words = _ATTACKS_TIMES.sub(lambda times: f"makes {count(times)} attacks", words)
    return _TALLY.sub(r"\2 \1 attacks", words)


def _ways_of_each_choice(sentence: str, actions: Sequence[MonsterAction]) -> list[list[list[str]]]:
    choices = []
    for choice in _SEPARATE_CHOICE.split(sentence):
        ways = [] if re.search(r"\bif\b", choice) else _ways_of_one_choice(choice, actions)
        choices.append([way for way in ways if 0 < len(way) <= limits.STRIKES])
    return choices


def _ways_of_one_choice(choice: str, actions: Sequence[MonsterAction]) -> list[list[str]]:
    if "with a different" in choice and (count := _COUNTED.search(choice)):
        different = [action.name for action in _unnamed(choice[count.end() :], actions)]
        return [different[: text.number(count[0])]] if count[0].lower() in text.NUMBERS else []
    choice = re.sub(r"(?<=with) (?:an?|one) |,? only one of .*", " ", choice)
    counts = list(_COUNTED.finditer(choice))
    terms: list[tuple[int, list[MonsterAction]]] = []
    totals: list[tuple[int, list[MonsterAction]]] = []
    for count, following in zip(counts, [*counts[1:], None], strict=False):
        words = choice[count.end() : following.start() if following else None]
        if count["count"].lower().startswith("use"):
            times = _TIMES.search(choice, count.end())
            number = text.number(times[1]) if times else 1
        else:
            number = text.number(count["count"])
        if named := named_in(words, actions):
            terms.append((number, named))
        elif unnamed := _unnamed(words, actions):
            totals.append((number, unnamed))
        elif re.match(r" ?(?:attacks? )?with | ?[\w ]{1,30} attacks?", words):
            return []
    if not counts and (times := _TIMES.search(choice)) and (named := named_in(choice, actions)):
        terms = [(text.number(times[1]), named)]
    if terms and totals and totals[0][0] != sum(number for number, _ in terms):
        return []
    terms = terms or totals[:1]
    most = max((len(options) for _, options in terms), default=0)
    return [
        [options[min(pick, len(options) - 1)].name for number, options in terms for _ in range(number)]
        for pick in range(most)
    ]
