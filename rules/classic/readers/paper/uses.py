"""The limited uses that are printed or written among a sheet's actions and features."""

import re
from collections.abc import Iterator

from rules.classic.heroes.hero import Hero
from rules.classic.magic import sources
from rules.classic.readers.paper.form import Form
from rules.core import limits, names
from rules.core.counters import Counter
from rules.core.refusal import Refused
from rules.fifth.notation.effects import Spend

_USES = re.compile(r"([0-9]{1,3}) ?/ ?(short|long) rest", re.IGNORECASE)
_USES_IN_BRACKETS = re.compile(
    r"^[-*• ]*([^\W\d][^():\n]{0,40})\( ?([0-9]{1,2}) ?x? ?(?:/|per) ?(day|long|lr|short|sr|rest)[^()\n]{0,20}\)",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_LINE = 200


def with_counters(hero: Hero, form: Form) -> Hero:
    counters = {names.key(counter.name): counter for counter in hero.counters}
    for written, most, rest in _stated(form):
        name = known_as(written, hero)
        if not names.among(hero.counters, name) and _is_counted(written, hero):
            continue
        try:
            refill = counters[names.key(name)].refill if names.among(hero.counters, name) else rest
            counter = Counter.checked({"name": name[: limits.NAME_LENGTH], "max": most, "left": most, "refill": refill})
        except Refused:
            counter = None
        if counter and (names.key(counter.name) in counters or len(counters) < limits.ALL_COUNTERS):
            counters[names.key(counter.name)] = counter
        else:
            form.leave_out("the uses of", written)
    return hero.but(counters=tuple(counters.values()))


def _is_counted(written: str, hero: Hero) -> bool:
    """Whether a feature of the hero's counts these uses already, as it does those of a spell that it gives."""
    feature = hero.feature(written)
    spends_another = feature and any(one.counter for rule in feature.rules for one in rule.all(Spend))
    return bool(spends_another or sources.without_a_slot(hero, written))


def known_as(written: str, hero: Hero) -> str:
    """Our own name for one of the class's counters, such as Lay on Hands for Lay On Hands: Healing Pool."""
    for counter in hero.counters:
        name = "(?:ki|focus)" if counter.name in ("Ki", "Focus") else re.escape(counter.name)
        if re.match(rf"(?:[^:]*: )?{name}(?: points| pool| [0-9]?d[0-9]+| ?[:(].*)?$", written, re.IGNORECASE):
            return counter.name
    return written


def _stated(form: Form) -> Iterator[tuple[str, int, str]]:
    """Yield the name, the number of uses and the kind of rest of each limited use on the sheet.

    A line of uses names its feature, or else belongs to the last feature that is indented less than it is.
    """
    for name, most, span in _USES_IN_BRACKETS.findall(form.text("featuresandtraits", longest=limits.STAT_BLOCK)):
        yield name.strip(), int(most), "long" if span.lower() in ("day", "long", "lr") else "short"
    for pattern in (r"actions[0-9]*", r"featurestraits[0-9]*"):
        features: dict[int, str] = {}
        for line in "\n".join(text for _, text in form.matching(pattern, longest=None)).splitlines():
            line = line[:_LONGEST_LINE]
            is_listed = line.lstrip().startswith(("*", "|"))
            depth = 0 if line.startswith("*") else max(len(line) - len(line.lstrip()), 1)
            uses = _USES.search(line)
            name = line[: uses.start() if uses else None].partition("•")[0].strip(" *|:")
            if is_listed and not uses:
                features = {level: above for level, above in features.items() if level < depth} | {depth: name}
            elif uses and (is_listed or "•" in line[: uses.start()]):
                above = [feature for level, feature in features.items() if level < depth]
                if name := name or (above[-1] if above else ""):
                    yield name, int(uses[1]), uses[2].lower()
