"""Makes one edition's bestiary from its SRD, and prints what the reader did and did not understand.

python -m tools.bestiary 2014 srd-5.1.txt
python -m tools.bestiary 2024 monsters-A-Z.md animals.md
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from rules import classic
from rules.classic import conditions, defences
from rules.classic.monsters.monster import Monster
from rules.classic.monsters.parts import MULTIATTACK, MonsterAction
from rules.classic.readers import stat_blocks
from rules.classic.readers.stat_blocks import layout
from rules.classic.sheet import ABILITIES
from rules.core.refusal import Refused

# These patterns are simpler than the reader's, and its own are not used, so that each checks the other.
_ATTACK = re.compile(r"Attack(?: Roll)?: ?([+-][0-9]+)")
_DAMAGE = re.compile(rf"\(([0-9]+d[0-9]+[^()]*)\) ?({'|'.join(defences.TYPES.names)})", re.IGNORECASE)
_SAVE = re.compile(r"DC ?([0-9]+) (\w{3})\w* saving|(\w{3})\w* Saving Throw: DC ([0-9]+)")
_CONDITION = re.compile("|".join(conditions.FIFTEEN), re.IGNORECASE)
_FAILURE = re.compile(r"(?:Failure: |saving throw(?: against [\w ]+?)? or |, taking |On a fail\w+(?: save)?, )([^.]*)")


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
    return " ".join([*(amount.written for amount in amounts), *action.left_to_gm]).replace("−", "-")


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
    elif (save := _SAVE.search(entry.text)) and entry.section != "traits":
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("edition", choices=("2024", "2014"))
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    coverage, lines = Coverage(), []
    for path in arguments.files:
        for block in stat_blocks.blocks(path.read_text(encoding="utf-8-sig")):
            try:
                monster = stat_blocks.read(block).monster
            except Refused as refusal:
                coverage.count("Stat blocks", str(refusal), understood=False)
                continue
            coverage.count("Stat blocks", monster.kind, understood=True)
            arranged = layout.arranged(block)
            _check_head(monster, arranged, coverage)
            for entry in arranged.entries:
                _check_entry(monster, entry, coverage)
            lines.append(monster.model_dump_json(exclude_defaults=True))
    bestiary = Path(classic.__file__).parent / "data" / arguments.edition / "bestiary.jsonl"
    bestiary.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    coverage.show()


if __name__ == "__main__":
    main()
