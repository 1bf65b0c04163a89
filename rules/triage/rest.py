"""What this game adds to resting."""

from rules.core.actions import Rest
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.fifth import variants
from rules.triage.code import RED
from rules.triage.hindrances import BURNING
from rules.triage.sheet import TriageSheet


def require_able(sheet: TriageSheet) -> None:
    if sheet.bleeding:
        raise Unable(f"{sheet.name} is bleeding and cannot rest. Stop it first, as with /heal source:tourniquet.")
    if sheet.has(BURNING):
        raise Unable(f"{sheet.name} is Burning and cannot rest. Put it out with /condition remove.")


def at_stake(sheet: TriageSheet, action: Rest) -> set[str]:
    obstacles = {
        "dying": sheet.state == "dying",
        "bleeding": sheet.bleeding,
        "burning": sheet.has(BURNING),
        "no Hit Dice at Red": action.hit_dice and sheet.code is RED,
    }
    return {obstacle for obstacle, applies in obstacles.items() if applies}


def long_rest_healing(sheet: TriageSheet, house: House, report: Report) -> int:
    missing = sheet.max_hp - sheet.hp
    if not missing or house.long_rest == "full":
        return missing
    gain = variants.natural_healing(sheet, missing)
    report.confide(f"{missing} HP missing{gain.working}.")
    return gain.size
