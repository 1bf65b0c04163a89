"""Makes one edition's bestiary from its SRD, and prints what the reader did and did not understand.

python -m tools.bestiary 2014 srd-5.1.txt
python -m tools.bestiary 2024 monsters-A-Z.md animals.md
"""

import argparse
import json
import re
import tomllib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from rules import classic
from rules.classic import conditions, defences
from rules.classic.creatures.parts import MULTIATTACK, MonsterAction
from rules.classic.monsters.monster import Monster
from rules.classic.readers import stat_blocks
from rules.classic.readers.stat_blocks import layout, reminders
from rules.classic.sheet import ABILITIES
from rules.core.features import GivenFeature
from rules.core.refusal import Refused
from rules.fifth.notation import reading, rule
from rules.fifth.notation.effects import Remind
from rules.fifth.notation.rule import Rule

_NOTES = Path(__file__).with_name("notes")
_NEED_NO_NOTE = ("Regeneration", "Legendary Resistance")

# These patterns are simpler than the reader's, and its own are not used, so that each checks the other.
_ATTACK = re.compile(r"Attack(?: Roll)?: ?([+-][0-9]+)")
_DAMAGE = re.compile(rf"\(([0-9]+d[0-9]+[^()]*)\) ?({'|'.join(defences.TYPES.names)})", re.IGNORECASE)
_SAVE = re.compile(r"DC ?([0-9]+) (\w{3})\w* saving|(\w{3})\w* Saving Throw: DC ([0-9]+)")
_CONDITION = re.compile("|".join(conditions.FIFTEEN), re.IGNORECASE)
_FAILURE = re.compile(r"(?:Failure: |saving throw(?: against [\w ]+?)? or |, taking |On a fail\w+(?: save)?, )([^.]*)")

_MATTERS = re.compile(r"dvantage|[0-9]d[0-9]|[0-9] \w+ damage|hit point|\bAC\b|saving throw|attack roll", re.IGNORECASE)
# These are in an attack's numbers already, come after the fight or outside it, or are lists of spells.
_NEVER_MATTERS = re.compile(
    r"included in the attack|new body|to life|reforms|revives|spellcast|sincerity", re.IGNORECASE
)


class Coverage:
    def __init__(self) -> None:
        self.tried: dict[str, int] = defaultdict(int)
        self.missed: dict[str, list[str]] = defaultdict(list)

    def count(self, what: str, where: str, understood: object) -> None:
        self.tried[what] += 1
        if not understood:
            self.missed[what].append(where)

    def show(self) -> None:
        for what, tried in self.tried.items():
            read = tried - len(self.missed[what])
            print(f"{what}: {read} of {tried} ({read / tried:.1%})")
            for where in self.missed[what]:
                print(f"  not understood: {where}")


def _all_damage(action: MonsterAction) -> str:
    """Each amount that the action plays, or names for the GM."""
    parts = list(action.activity.parts()) if action.activity else []
    amounts = [part.damage for part in parts if part.damage] + [one.damage for part in parts for one in part.damage_if]
    return (
        " ".join([*(amount.written for amount in amounts), *action.left_to_gm])
        .replace("−", "-")
        .replace(" ", "")
        .lower()
    )


def _has_damage(written: str, sentence: str) -> bool:
    return all(
        dice.replace(" ", "") in written and type_.lower() in written for dice, type_ in _DAMAGE.findall(sentence)
    )


def _check_head(monster: Monster, arranged: layout.Layout, coverage: Coverage) -> None:
    labelled, kind = arranged.labelled, monster.kind
    # A score is checked by its printed modifier, which is the first signed number after a name or a score.
    modifiers = re.findall(r"(?:(?<![-+0-9])[0-9]+|STR) ?\(?([-+][0-9]+)", arranged.abilities)
    saves = {name.lower(): int(bonus) for name, bonus in re.findall(r"(\w{3}) ([-+][0-9]+)", labelled.get("saves", ""))}
    for name, bonus in re.findall(r"([A-Z]{3}) [0-9]+ [-+][0-9]+ ([-+][0-9]+)", arranged.abilities):
        saves[name.lower()] = int(bonus)
    held = " ".join([*monster.resist, *monster.immune, *monster.vulnerable, *monster.remarks])
    printed = " ".join(labelled.get(label, "") for label in ("resist", "immune", "vulnerable")).lower()
    words = re.findall("|".join(defences.TYPES.names), printed) + _CONDITION.findall(printed)
    coverage.count("AC and HP", kind, labelled["ac"].startswith(str(monster.ac)) and monster.hp_dice)
    coverage.count("Abilities", kind, list(map(int, modifiers)) == list(map(monster.ability_modifier, ABILITIES)))
    coverage.count("Saves", kind, all(monster.save_bonus(one) == saves[one] for one in ABILITIES if one in saves))
    coverage.count("Defences", kind, all(word in held for word in words))


def _check_entry(monster: Monster, entry: layout.Entry, coverage: Coverage) -> None:
    name = entry.name.partition("(")[0].strip(" .")
    where = f"{monster.kind}: {name}"
    actions = [
        one
        for one in monster.actions
        if one.name.partition(" (")[0] == name and bool(one.cost) == (entry.section == "legendary")
    ]
    activity = actions[0].activity if actions else None
    written = " ".join(map(_all_damage, actions))
    if name == MULTIATTACK:
        coverage.count("Multiattacks", where, actions and actions[0].strikes)
    elif attacks := _ATTACK.findall(entry.text):
        # A second attack in one entry means that the reader missed where that one's entry begins.
        bonuses = [activity.attack.bonus] if activity and activity.attack else []
        on_hit = entry.text.partition("Hit:")[2].partition(".")[0]
        has_dice = activity and (activity.damage or not re.match(r" ?[0-9]", on_hit))
        for bonus in attacks:
            coverage.count("Attacks", where, [int(bonus)] == bonuses and has_dice and _has_damage(written, on_hit))
            bonuses = []
    elif activity and activity.attack:
        coverage.count("Attacks", f"{where}, which is no attack", understood=False)
    elif (save := _SAVE.search(entry.text)) and entry.section not in ("traits", "reactions"):
        if "regurgitate" in entry.text[save.start() : save.end() + 60]:
            return  # The monster itself makes this save, so the entry is no save action.
        ability, dc = (save[2] or save[3]).lower(), int(save[1] or save[4])
        failure = _FAILURE.search(entry.text, save.start())
        cost = failure[1] if failure else ""
        given = {one.name.lower() for one in activity.conditions} if activity else set()
        first_condition = _CONDITION.search(cost.replace("Grappled condition ends", ""))
        understood = (
            activity
            and activity.save
            and (activity.save.ability, activity.save.dc) == (ability, dc)
            and _has_damage(activity.damage.written if activity.damage else "", cost)
            and (not first_condition or first_condition[0].lower() in given)
        )
        coverage.count("Save actions", where, understood)


def _with_own_notes(monster: Monster, notes: dict[str, list[str]], coverage: Coverage) -> Monster:
    """The reader notes a sentence as it was printed, and the bestiary keeps none of an SRD's prose."""
    actions = []
    for action in monster.actions:
        own = notes.get(action.name, notes.get(action.name.partition(" (")[0]))
        if action.left_to_gm:
            coverage.count("Notes on actions", f"{monster.kind}: {action.name}", own is not None)
        actions.append(action.but(left_to_gm=own or ()) if action.left_to_gm else action)
    noted = {name for one in monster.actions if one.left_to_gm for name in (one.name, one.name.partition(" (")[0])}
    for name in notes:
        coverage.count("Notes that are used", f"{monster.kind}: {name}", name in noted)
    return monster.but(actions=actions)


def _with_own_reminders(
    read: stat_blocks.Read, notes: dict[str, dict[str, str]], coverage: Coverage
) -> tuple[Monster, dict[str, str]]:
    """The monster with our notes in place of its traits' sentences, and those notes by trait, for its sheet."""
    monster, texts = read.monster, {}
    features = {one.name: one for one in monster.features}
    by_name = {heading.partition("(")[0].strip(" ."): printed for heading, printed in read.texts.items()}
    for name in dict.fromkeys([*monster.traits, *by_name]):
        printed = by_name.get(name, "")
        if (name not in monster.traits and name not in features) or name in _NEED_NO_NOTE:
            continue
        held = features.pop(name, None)
        as_read = reading.read(held.does, monster.tables.vocabulary) if held else ()
        rules = _without_quotations(as_read, printed)
        note = notes.get(f"{monster.kind}: {name}", notes.get(name))
        if printed and (not rules or rules != list(as_read)):
            coverage.count("Notes on traits", f"{monster.kind}: {name}", note is not None)
        if note and "when" in note:
            rules = reminders.added(rules, [(note["when"], note["say"])])
        if note:
            texts[name] = note["say"]
        if rules:
            features[name] = GivenFeature(name=name, does=rule.printed(rules), innate=True)
    return monster.but(features=list(features.values())), texts


def _without_quotations(rules: tuple[Rule, ...], printed: str) -> list[Rule]:
    def is_quoted(effect: object) -> bool:
        said = effect.text if isinstance(effect, Remind) else ""
        return bool(said) and (said.removesuffix("…") in printed.replace('"', "'") or said == reminders.THE_REST)

    kept = [replace(one, effects=tuple(effect for effect in one.effects if not is_quoted(effect))) for one in rules]
    return [one for one in kept if one.effects]


def _check_trait(monster: Monster, entry: layout.Entry, coverage: Coverage) -> None:
    name = entry.name.partition("(")[0].strip(" .")
    if (
        entry.section in ("traits", "reactions")
        and _MATTERS.search(entry.text)
        and not _NEVER_MATTERS.search(entry.text)
    ):
        feature = monster.feature(name)
        is_a_rule = feature and any(not isinstance(effect, Remind) for one in feature.rules for effect in one.effects)
        action = monster.repertoire.named(name)
        coverage.count("Traits and reactions", f"{monster.kind}: {name}", is_a_rule or (action and action.is_played))


def _other_speeds(block: list[str]) -> list[str]:
    """Whether it can fly or swim, which limits a druid's shapes. A sheet keeps no speed."""
    speed = re.search(r"Speed.{0,120}?(?=STR|$)", " ".join(block))
    return sorted({way.lower() for way in re.findall(r"(fly|swim) ?[0-9]", speed[0] if speed else "", re.IGNORECASE)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("edition", choices=("2024", "2014"))
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    coverage, lines = Coverage(), []
    notes, trait_notes = (
        tomllib.loads((_NOTES / f"{what}-{arguments.edition}.toml").read_text(encoding="utf-8"))
        for what in ("actions", "traits")
    )
    for path in arguments.files:
        for block in stat_blocks.blocks(path.read_text(encoding="utf-8-sig")):
            try:
                read = stat_blocks.read(block)
            except Refused as refusal:
                coverage.count("Stat blocks", str(refusal), understood=False)
                continue
            monster = read.monster
            coverage.count("Stat blocks", monster.kind, understood=True)
            arranged = layout.arranged(block)
            _check_head(monster, arranged, coverage)
            for entry in arranged.entries:
                _check_entry(monster, entry, coverage)
                _check_trait(monster, entry, coverage)
            monster, texts = _with_own_reminders(read, trait_notes, coverage)
            monster = _with_own_notes(monster, notes.get(monster.kind, {}), coverage)
            values = monster.model_dump(mode="json", exclude_defaults=True) | ({"texts": texts} if texts else {})
            values |= {"speeds": speeds} if (speeds := _other_speeds(block)) else {}
            lines.append(json.dumps(values, ensure_ascii=False, separators=(",", ":")))
    bestiary = Path(classic.__file__).parent / "data" / arguments.edition / "bestiary.jsonl"
    bestiary.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    coverage.show()


if __name__ == "__main__":
    main()
