"""An action's text as an activity: its attack or save, and then each sentence about what follows."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.classic.creatures.parts import MOST_PARTS
from rules.classic.readers.stat_blocks import advantages, damage, endings, outcome, saves, text, unplayed
from rules.classic.readers.stat_blocks.labels import SIZES, TYPES
from rules.core.rolling.amount import Amount
from rules.fifth.activity import Activity, Affects, AttackRoll, DamageIf, Infliction, SavingThrow

_TO_HIT = re.compile(
    r"attack(?: roll)?[:.]? ?(?P<after>[+-] ?[0-9]{1,2})|(?P<before>[+-] ?[0-9]{1,2}) ?to ?hit(?! ?with ?spell)",
    re.IGNORECASE,
)
_HIT = re.compile(r"(?<!to )(?<!to)\bHit[:.] ?|(?<=[.,] )hit: ?|(?<=\. )Hit (?=[0-9])|\b[Oo]n a hit[,:]")
_GATE = re.compile(
    rf"if ?(?:the ?)?target ?is ?(?:an? ?)?(?:(?P<size>{SIZES}) ?or ?smaller ?)?(?:non-(?P<non>{TYPES}) ?)?"
    rf"(?:creature|(?P<only>{TYPES}))?(?: (?:other than|that isn't) (?P<except>[\w ]{{1,50}}))?, ?",
    re.IGNORECASE,
)
_GATE_AT_END = re.compile(r"(?P<result>.{1,200}) if it is (?P<kind>[\w ]{1,40}?)(?: and the .*)?", re.IGNORECASE)
_ONLY_UP_TO = re.compile(rf"\b(?:one|each|an?) ({SIZES}) or smaller (?:creature|target)", re.IGNORECASE)
_CLAUSE_WITH_AN_IF = re.compile(r"(?<=damage),? and (?=if |(?:the target|it) (?!must)[^,]{1,100} if )")
_WHO_MUST_SAVE = re.compile(r"(?:,? and )?(?:the \w+|it|each \w+) (?:must|has to).*", re.IGNORECASE)
_UNKNOWN_IF = re.compile(r"(?:if|when|whenever|while|until|unless|otherwise|in addition|after)\b", re.IGNORECASE)
# These words before a save mean that not every target makes it.
_ONLY_SOME = re.compile(
    rf"critical hit|(?:reduced|drops) to 0|\b(?:wearing|carrying|holding)\b|^an? (?:{TYPES}) (?:target|creature)",
    re.IGNORECASE,
)
_BY_A_MARGIN = re.compile(r"by (?:[0-9]{1,2}|five|ten) or more", re.IGNORECASE)
_A_LATER_IF = re.compile(r"(?:; (?:and )?|, and )(?=if )")
_DOES_MORE = re.compile(r"\b(?:regains|pulls|pushes|teleports)\b")
_WHILE = re.compile(
    r"(?:until (?:this|the) (?P<until>grapple|poison) ends"
    r"|while (?:it has the )?(?P<held>poisoned|charmed|frightened|grappled)(?: condition| in this way)?"
    r"|the (?P<adjective>poisoned|grappled) (?=\w+ is ))(?:, )?",
    re.IGNORECASE,
)
_SAYS_NOTHING_NEW = re.compile(
    r"Success: Half damage(?: only)?$|(?:it |the target )?(?:is subjected to the following|must make the following)"
    r"|Th(?:is|e) reduction lasts|The target dies if this (?:\w+ )?reduces its hit point max"
    r"|On a success(?:ful save)?, (?:the \w+ takes half|it takes half|the effect ends)"
    r"|.{0,60}can't take this action again",
    re.IGNORECASE,
)
_LEADS_TO_A_SAVE = re.compile(r"is subjected to the following effect")
_ANOTHER_CASE = re.compile(r"(?:Success|Failure or Success|Hit or Miss|Miss|Failure by 5 or More|Subsequent Failures):")
_ON_A_MISS = re.compile(r"Miss: ?(?:[0-9]|[Tt]he (?:target|creature) )")
HAS_CHARGED = re.compile(r"moved ([0-9]+)\+? feet straight")
_MAGIC = re.compile(r"\bmagic(?:al|ally)?\b|Spell Attack", re.IGNORECASE)


@dataclass
class Reading:
    activity: Activity | None = None
    ranged: bool = False
    in_two_hands: Amount | None = None
    left_to_gm: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # These sentences follow the effect, and read as no rule.


@dataclass
class _Part:
    """An activity that is being put together."""

    values: dict[str, Any] = field(default_factory=dict)
    conditions: list[Infliction] = field(default_factory=list)

    @property
    def does_something(self) -> bool:
        return bool(self.conditions or self.values.keys() & {"damage", "drains"})

    def finished(self, **more: object) -> Activity:
        return Activity.model_validate({**self.values, "conditions": self.conditions, **more})


def read(words: str) -> Reading:
    words = saves.put_first(words)
    to_hit, hit = _TO_HIT.search(words), _HIT.search(words)
    reader = _Reader(magical=bool(_MAGIC.search(words[: hit.start()] if hit else words)))
    if to_hit and to_hit.start() < 200:
        reader.reading.ranged = bool(re.search("ranged", words[:40], re.I) and not re.search("melee", words[:40], re.I))
        has_an_edge = hit and re.search("advantage", words[to_hit.end() : hit.start()], re.IGNORECASE)
        if hit and has_an_edge and not advantages.of_an_attack("", words):
            reader.reading.left_to_gm.append(unplayed.note(words[to_hit.start() : hit.start()]))
        reader.attack(int((to_hit["after"] or to_hit["before"]).replace(" ", "")), words[(hit or to_hit).end() :])
    elif saves.first_in(words):
        reader.save_action(words)
    return reader.finished()


def is_an_attack(words: str) -> bool:
    return bool(_TO_HIT.search(words))


def traits_play(sentence: str) -> bool:
    """Whether `traits.of_an_attack` makes a rule of this sentence."""
    is_a_charge = sentence.startswith("If ") and HAS_CHARGED.search(sentence)
    return bool(is_a_charge or (_ON_A_MISS.match(sentence) and damage.run_in(sentence)))


def _affects(gate: re.Match[str]) -> Affects | None:
    never = re.findall(TYPES, f"{gate['non'] or ''} {gate['except'] or ''}".lower())
    only = [gate["only"].lower()] if gate["only"] else []
    size = gate["size"].lower() if gate["size"] else None
    affects = Affects.model_validate({"largest": size, "never": never, "only": only})
    return affects if affects != Affects() else None


class _Reader:
    """Reads sentences in order. Once one has an "if" that cannot be judged, what depends on it is left to the GM."""

    def __init__(self, *, magical: bool) -> None:
        self.reading = Reading()
        self.magical = magical
        self.parts = [_Part()]
        self.affects: Affects | None = None  # This limits the next save.
        self.awaits_failure = False
        self.lost = False

    def attack(self, bonus: int, after_hit: str) -> None:
        self.parts[0].values["attack"] = AttackRoll(bonus=bonus)
        self._sentences(text.sentences(after_hit))

    def save_action(self, words: str) -> None:
        sentences = text.sentences(words)
        first = next((place for place, sentence in enumerate(sentences) if saves.first_in(sentence)), len(sentences))
        if first < len(sentences) and saves.is_the_monsters_own(sentences[first]):
            return
        for sentence in sentences[:first]:
            if damage.DAMAGE.search(sentence) or _DOES_MORE.search(sentence):
                self._leave(sentence)
        if first < len(sentences) and (save := saves.first_in(sentences[first])):
            if damage.DAMAGE.search(lead := sentences[first][: save.start()]):
                self._leave(lead)
            if size := _ONLY_UP_TO.search(sentences[first].partition("Failure")[0]):
                self.affects = Affects.model_validate({"largest": size[1].lower()})
            self._save(save, sentences[first], words)
            self._sentences(sentences[first + 1 :])

    def finished(self) -> Reading:
        first, *later = self.parts
        qualities = ("magical",) if self.magical else ()
        if first.values.keys() & {"attack", "save"}:
            following = [part.finished() for part in later if part.does_something or "save" in part.values]
            self.reading.activity = first.finished(qualities=qualities, then=following[: MOST_PARTS - 1])
        self.reading.left_to_gm = list(dict.fromkeys(self.reading.left_to_gm))[:MOST_PARTS]
        return self.reading

    def _leave(self, sentence: str) -> None:
        self.reading.left_to_gm.append(unplayed.note(sentence))

    def _sentences(self, sentences: list[str]) -> None:
        for place, sentence in enumerate(sentences):
            self._sentence(sentence, ". ".join(sentences[place : place + 4]))

    def _sentence(self, sentence: str, with_next: str) -> None:
        if self.awaits_failure and self._failure(sentence):
            return
        if saves.MORE_ON_SUCCESS.search(sentence):
            self._leave(sentence)
            return
        if self._changes_the_ending(sentence) or _SAYS_NOTHING_NEW.match(sentence):
            return
        if not unplayed.is_a_rule(sentence):
            self.reading.unread.append(unplayed.note(sentence))
            return
        if traits_play(sentence):
            return
        if self.lost or _ANOTHER_CASE.match(sentence):
            self.lost = True
            self._leave(sentence)
        elif (held := _WHILE.match(sentence)) and self.parts[-1].conditions:
            self._while_held(held, sentence)
        else:
            self._consequence(sentence, with_next)

    def _consequence(self, sentence: str, with_next: str) -> None:
        # An "if" in a later clause has no bearing on the damage before it.
        joint = _CLAUSE_WITH_AN_IF.search(sentence)
        if joint and not re.search(r"\bif\b", sentence[: joint.start()], re.IGNORECASE):
            self._consequence(sentence[: joint.start()], with_next)
            sentence = sentence[joint.end() :]
        whole = sentence
        if at_end := _GATE_AT_END.fullmatch(sentence):
            sentence = f"If the target is {at_end['kind']}, {at_end['result']}"
        if gate := _GATE.match(sentence):
            self.affects, sentence = _affects(gate), sentence[gate.end() :]
            if gate["except"] and "elf" in gate["except"]:
                self.reading.left_to_gm.append("it spares elves")
        save = saves.first_in(sentence)
        is_for_some = save and _ONLY_SOME.search(sentence[: save.start()])
        if _UNKNOWN_IF.match(sentence) or "instead of dealing" in sentence or is_for_some:
            self.lost = True
            self._leave(whole)
        elif save:
            self._outcome(_WHO_MUST_SAVE.sub("", sentence[: save.start()]))
            self.parts.append(_Part())
            self._save(save, sentence, with_next)
        elif not _SAYS_NOTHING_NEW.match(sentence):
            self._gated_outcome(sentence)

    def _gated_outcome(self, sentence: str) -> None:
        is_opening = len(self.parts) == 1 and not self.parts[0].does_something
        describes_others = not is_opening and not re.match(
            r"(?:its?|the (?:target|creature))\b", sentence, re.IGNORECASE
        )
        if describes_others:
            self._leave(sentence)
            return
        if self.affects:
            self.parts.append(_Part({"affects": self.affects}))
            self.affects = None
        self._outcome(sentence)

    def _save(self, save: re.Match[str], sentence: str, with_next: str) -> None:
        ability = save["ability"].lower()
        throw = {"ability": ability, "dc": save["dc"], "for_half": bool(saves.HALF.search(with_next))}
        self.parts[-1].values |= {"save": SavingThrow.model_validate(throw), "affects": self.affects}
        self.affects = None
        if save.groupdict().get("other"):
            self.reading.left_to_gm.append("a choice of save, of which the first is rolled")
        after = sentence[save.end() :]
        against = saves.AGAINST.match(after)
        if against and "dvantage" in against[0]:
            self.reading.left_to_gm.append(unplayed.note(f"its save is made{against[0].lstrip(',')}"))
        after = after[against.end() :] if against else after
        self.awaits_failure = True
        if failure := saves.FAILURE.search(after):
            self._failure(after[failure.start() :])
        elif re.match(r",? ?(?:or|taking|is|takes?|becomes?)\b|[,:]? ?[0-9]{1,3}(?:d| ?\()", after):
            self.awaits_failure = False
            self._outcome(saves.ON_SUCCESS.sub("", after))
            self._changes_the_ending(after)

    def _failure(self, sentence: str) -> bool:
        """Whether this sentence says what a failed save costs. If it does, that is read."""
        lead = saves.FAILURE.search(sentence)
        if not lead and "on a failed save" not in sentence:
            return False
        self.awaits_failure = False
        result = saves.ON_SUCCESS.sub("", sentence[lead.end() :] if lead else sentence)
        if _UNKNOWN_IF.match(result):
            self.lost = True
            self._leave(result)
        else:
            self._outcome(result)
            self._changes_the_ending(sentence)
        return True

    def _outcome(self, sentence: str) -> None:
        if joint := _A_LATER_IF.search(sentence):
            self._outcome(sentence[: joint.start()])
            self._consequence(sentence[joint.end() :], sentence)
            return
        if _BY_A_MARGIN.search(sentence):
            self._with_a_margin(sentence)
            return
        found, part = outcome.read(_LEADS_TO_A_SAVE.sub("", sentence)), self.parts[-1]
        if found.damage and "damage" in part.values:
            self._leave(sentence)
            return
        if found.damage:
            self._damage(found.damage, part)
        part.conditions += found.conditions
        part.values |= {name: value for name in ("drains", "feeds") if (value := getattr(found, name))}
        if found.rest and (not endings.REPEATS.search(found.rest) or endings.says_more_than_a_repeat(found.rest)):
            self._leave(sentence)

    def _with_a_margin(self, sentence: str) -> None:
        """Read what any failure costs, and leave the clause about a bad one."""
        usual = re.split(r",? and (?:is |it is )?also |, and |; ", sentence)[0]
        if not _BY_A_MARGIN.search(usual):
            self._outcome(usual)
        self._leave(sentence)

    def _damage(self, run: damage.Run, part: _Part) -> None:
        part.values["damage"] = run.usual
        notes = self.reading.left_to_gm
        if run.has_choice_of_type:
            notes.append("a choice of damage type, of which the first is played")
        if run.has_no_type:
            notes.append("the damage's type")
        for proviso, amount in run.others:
            case = damage.judged(proviso)
            if case == "two hands" and part is self.parts[0]:
                self.reading.in_two_hands = amount
            elif case and case != "two hands":
                part.values.setdefault("damage_if", []).append(DamageIf(when=case, damage=amount))
            else:
                notes.append(unplayed.note(f"{amount.written} in all {proviso or 'in the other case'}"))

    def _while_held(self, held: re.Match[str], sentence: str) -> None:
        """Read a condition that goes with another, as in "Until this grapple ends, the target is restrained"."""
        word = (held["until"] or held["held"] or held["adjective"]).title()
        name = {"Grapple": "Grappled", "Poison": "Poisoned"}.get(word, word)
        found = outcome.read(sentence[held.end() :])
        self.parts[-1].conditions += [condition.but(goes_with=name) for condition in found.conditions]
        if found.damage or found.rest:
            self._leave(sentence)

    def _changes_the_ending(self, sentence: str) -> bool:
        """Whether this sentence says how the conditions so far end. If it does, they are changed."""
        part = self.parts[-1]
        changed = endings.changed(part.conditions, sentence, part.values.get("save"), magical=self.magical)
        if changed is None:
            return False
        part.conditions = changed
        repeat = endings.REPEATS.search(sentence)
        if repeat and (endings.WORSENS.match(sentence) or endings.says_more_than_a_repeat(sentence[repeat.start() :])):
            self.reading.left_to_gm.append(unplayed.note(sentence))
        return True
