"""A sheet's name, classes, scores, hit points, saves, skills and defences."""

import re
from contextlib import suppress
from typing import Any

from rules.classic import classes, conditions, defences
from rules.classic.classes import CLASSES, HIT_DICE, ClassLevel
from rules.classic.heroes.hero import Hero
from rules.classic.readers.paper.form import Form, key, number_in, numbers_in
from rules.classic.sheet import ABILITIES
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import nearest
from rules.fifth import skills
from rules.fifth.abilities import TOP_LEVEL, modifier, proficiency
from rules.fifth.features import stated as whole

_HIGHEST_SCORE = 30
_HIGHEST_UNSIGNED_MODIFIER = 5
_HIGHEST_PROFICIENCY = 9
_USUAL_HIT_DIE = 8
_NO_NAME = "Unnamed hero"
# The publisher's form marks proficiency with these check boxes. Those of the skills follow on in their order.
_SAVE_BOXES = {"str": 11, "dex": 18, "con": 19, "int": 20, "wis": 21, "cha": 22}
_FIRST_SKILL_BOX = 23
_DEFENCES = {"resist": "resist", "immun": "immune", "vulnerab": "vulnerable"}


def basics(form: Form) -> dict[str, Any]:
    held = _classes(form)
    scores: dict[str, int] = {ability: _score(form, ability) for ability in ABILITIES}
    current, maximum = _hit_points(form)
    if not maximum:
        maximum = max(classes.hit_points(held, modifier(scores["con"])), current or 0)
        form.remark("The sheet has no maximum HP, so that is worked out.")
        form.unstated.add("max_hp")
    armor = form.number("AC", "ac", least=0)
    if armor is None:
        form.unstated.add("ac")
    initiative = form.number("initiative", "init", "initiative")
    return {
        "name": _name(form),
        "classes": held,
        **scores,
        "max_hp": maximum,
        "hp": maximum if current is None else min(current, maximum),
        "state": "dying" if current == 0 else "conscious",
        "more_proficiency": _more_proficiency(form, held),
        "temp_hp": form.number("temporary HP", "temphp", "hptemp", least=0, most=limits.NUMBER),
        "ac": armor,
        "initiative": initiative,
    }


def _more_proficiency(form: Form, held: tuple[ClassLevel, ...]) -> int:
    bonus = form.number("the proficiency bonus", "profbonus", least=1, most=_HIGHEST_PROFICIENCY)
    return bonus - proficiency(sum(one.level for one in held)) if bonus else 0


def with_usual_initiative(hero: Hero) -> Hero:
    return hero.but(initiative=None) if hero.initiative == hero.ability_modifier("dex") else hero


def with_hit_dice(hero: Hero, form: Form) -> Hero:
    """The hero with the Hit Dice that are left. Only a plain number says that, since people write the die there too."""
    left, spent = form.text("hd"), form.text("hdspent")
    if spent.isdecimal() and int(spent) <= hero.level:
        return hero.but(hit_dice=hero.level - int(spent))
    return hero.but(hit_dice=int(left)) if left.isdecimal() and int(left) <= hero.level else hero


def _name(form: Form) -> str:
    written = form.text("charactername", "charactername2", "charactername3", "charactername4")
    words = re.split(r"[,·\n]", written)[0].split()
    while len(words) > 1 and len(" ".join(words)) > limits.NAME_LENGTH:
        words.pop()
    with suppress(Refused):
        return names.new_name(" ".join(words)[: limits.NAME_LENGTH], ())
    form.leave_out("the name", written)
    return _NO_NAME


def _classes(form: Form) -> tuple[ClassLevel, ...]:
    written = form.text("classlevel", "classlevel2")
    hit_dice = re.findall(r"([0-9]{0,2}) ?d ?([0-9]{1,2})\b", form.text("total", "hdtotal", "hd").lower())
    dice = [(int(count or 0), int(size)) for count, size in hit_dice if int(size) in HIT_DICE]
    written_level = int(written) if re.fullmatch("[0-9]{1,2}", written) else 0
    level_by_dice = min(written_level or sum(count for count, _ in dice), TOP_LEVEL) or 1
    # Neither an edition's year nor a total in front is any class's level.
    without_totals = re.sub(r"\b20[0-9]{2}\b|^(?:level|lvl?)\W*[0-9]+ ?[:-](?=.*[0-9])", "", written, flags=re.I)
    text = re.sub(
        r"(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:level|lvl?)\b\.?|\([^()0-9]*\)|[()\[\]:.-]", " ", without_totals, flags=re.I
    )
    found = []
    for place, (name, level) in enumerate(_names_and_levels(text)):
        own_dice = [size for count, size in dice if count == level] or [size for _, size in dice[place : place + 1]]
        with suppress(Refused):
            found.append(
                classes.named(_spelled_out(name), level or level_by_dice, next(iter(own_dice), _USUAL_HIT_DIE))
            )
            if found[-1].name not in CLASSES:
                form.remark(f"I don't know the class {found[-1].name}, so none of its features are played.")
            if not level:
                form.remark(f"The class has no level beside it, so it is taken to be {level_by_dice}.")
    is_whole = len({one.name for one in found}) == len(found) <= classes.MOST_CLASSES
    if found and is_whole and sum(one.level for one in found) <= TOP_LEVEL:
        return tuple(found)
    form.leave_out("class and level", written)
    form.unstated.add("class")
    return (ClassLevel(name="Adventurer", level=level_by_dice, hit_die=dice[0][1] if dice else _USUAL_HIT_DIE),)


def _spelled_out(name: str) -> str:
    """One of the twelve classes, if this is short for it or a slip of it."""
    word = name.strip().title()
    starting = [known for known in CLASSES if len(word) > 2 and known.startswith(word)]
    near = nearest(word, CLASSES, likeness=0.79)
    return next(iter([*starting, *near]), "Fighter" if word == "Ftr" else name)


def _names_and_levels(text: str) -> list[tuple[str, int]]:
    """Split a class box into each class's name and level, which is 0 if it is not stated.

    Levels may come before their classes or after them, and all the classes may come before all the levels.
    """
    segments = [re.split(r"([0-9]{1,2})", segment) for segment in re.split(r"[/,;+&|\n]", text) if segment.strip()]
    if all(len(pieces) == 3 and (pieces[0] + pieces[2]).strip() for pieces in segments):
        return [(f"{before} {after}".strip(), int(level)) for before, level, after in segments]
    levels = [int(number) for number in re.findall(r"[0-9]{1,2}", text)]
    parts = [part.strip() for part in re.split(r"[0-9/,;+&|\n]+|\band\b", text) if part.strip()]
    known = [part for part in parts if any(name.lower() in part.lower().split() for name in CLASSES)]
    if len(parts) > max(len(levels), 1):
        # The other words are a subclass or a species.
        parts = known or parts[:1]
    return list(zip(parts, [*levels, *[0] * len(parts)], strict=False))


def _score(form: Form, ability: str) -> int:
    """Read one ability score.

    People put the score in either of its two boxes. A modifier has a sign, or is the smaller of the two.
    """
    texts = [text for text in (form.text(ability), form.text(f"{ability}mod")) if text]
    unsigned = [int(number) for text in texts for number in re.findall(r"(?<![-+0-9])(?<![-+] )[0-9]{1,3}", text)[:1]]
    score = max(unsigned, default=0)
    modifiers = [number for text in texts for number in numbers_in(text)]
    is_a_lone_modifier = len(modifiers) == 1 and score <= _HIGHEST_UNSIGNED_MODIFIER
    if 0 < score <= _HIGHEST_SCORE and not is_a_lone_modifier:
        return score
    if modifiers and 0 < 10 + 2 * min(modifiers) <= _HIGHEST_SCORE:
        form.remark(f"{ability.upper()} has only a modifier, so the score is taken to be {10 + 2 * min(modifiers)}.")
        return 10 + 2 * min(modifiers)
    form.leave_out(ability.upper(), " ".join(texts))
    form.unstated.add(ability)
    return 10


def _hit_points(form: Form) -> tuple[int | None, int]:
    """What is left or else None, and the maximum or else 0. Either box may hold both, as in 30/108 or /108."""
    current = maximum = 0
    for names_, is_maximum in ((("currenthp", "hpcurrent"), False), (("maxhp", "hpmax"), True)):
        text = form.text(*names_)
        before, slash, after = text.partition("/")
        first, second = (min(max(number_in(part) or 0, 0), limits.NUMBER) for part in (before, after))
        if slash and second:
            current, maximum = current or first, second
        elif is_maximum:
            maximum = first or maximum
        else:
            current = first
        if text and not (first or second) and text != "0":
            form.leave_out("maximum HP" if is_maximum else "current HP", text)
    is_at_zero = re.fullmatch("0 ?(?:/.*)?", form.text("currenthp", "hpcurrent"))
    return current or (0 if is_at_zero else None), maximum


def with_saves(hero: Hero, form: Form) -> Hero:
    marked = [one for one in ABILITIES if form.text(f"{one}prof", f"checkbox{_SAVE_BOXES[one]}")]
    hero = hero.but(saves=marked or hero.saves)
    stated = {}
    for name, ability in skills.BARE_ABILITIES.items():
        bonus = form.number(f"the {ability.upper()} save", f"st{name}")
        if bonus is not None and bonus != hero.whole_save(ability):
            stated[ability] = bonus - whole.bonus_to_save(hero, ability)
    return hero.but(save_bonuses=stated)


def with_skills(hero: Hero, form: Form) -> Hero:
    """The hero with the sheet's skills.

    A bonus that training or expertise explains is kept as that, so that it rises with the hero's level.
    """
    trained, expert, stated = [], [], {}
    for place, skill in enumerate(skills.SKILLS):
        boxes = (key(skill), key(skill.split()[0]))
        mark = form.text(*(f"{box}prof" for box in boxes), f"checkbox{_FIRST_SKILL_BOX + place}").upper()
        bonus = form.number(skills.title(skill), *boxes)
        times = {"": 0, "H": 0, "E": 2}.get(mark, 1)
        if bonus is not None:
            # Index 0 is untrained, 1 is proficient and 2 has expertise.
            trainings = [hero, hero.but(skills=[skill]), hero.but(skills=[skill], expertise=[skill])]
            explained = [place for place, one in enumerate(trainings) if one.whole_skill(skill) == bonus]
            times = explained[0] if explained else int(mark not in ("", "H"))
            if not explained:
                stated[skill] = bonus - whole.bonus_to_skill(trainings[times], skill)
        trained += [skill] if times else []
        expert += [skill] if times == 2 else []
    return hero.but(skills=trained, expertise=expert, skill_bonuses=stated)


def with_defences(hero: Hero, form: Form) -> Hero:
    parts = re.split(r"\b(resist|immun|vulnerab)[a-z]*\W*", form.text("defenses", longest=limits.LIST_LENGTH).lower())
    for start, listed in zip(parts[1::2], parts[2::2], strict=True):
        field = _DEFENCES[start]
        found = _defences(listed.replace("*", ""), field)
        for item in [] if found else filter(None, map(str.strip, re.split(r"[,;\n]", listed))):
            own = _defences(item.replace("*", ""), field)
            found += own
            if not own:
                form.leave_out("the defence", item)
        hero = hero.but(**{field: tuple(dict.fromkeys([*getattr(hero, field), *found]))})
    return hero


def _defences(text: str, field: str) -> list[str]:
    try:
        return list(defences.listed(names.words(text), conditions.FIFTEEN if field == "immune" else ()))
    except ValueError:
        return []
