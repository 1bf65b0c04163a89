from typing import NamedTuple

from rules.core import doing, playing
from rules.core.actions import Damage, Heal, Rest
from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling.amount import parse
from rules.core.rolling.dice import Dice
from rules.core.situation import ActorFacts, Situation, TargetFacts, TargetList
from rules.games import read_amount
from tests.dice import Loaded


class Played(NamedTuple):
    sheets: list
    reports: list
    actor: object


def play_on(
    targets,
    action,
    *faces,
    actor=None,
    in_fight=False,
    acting=False,
    when_rolled=None,
    chance=None,
    responses=(),
    **house,
):
    """One action on each target in turn, which rolls exactly these faces. The helper pays for what is used."""
    loaded = chance or Loaded(*faces)
    dice, sheets, reports = Dice(loaded), [], []
    facts = TargetFacts(in_fight=in_fight, own_turn=acting, when_rolled=when_rolled, responses=responses)
    by = ActorFacts(99, in_fight=in_fight) if actor else ActorFacts()
    for place, target in enumerate(targets):
        among = TargetList(place, len(targets), tuple(reports), tuple(targets))
        situation = Situation(dice, dice.of(place + 1), House(**house), actor, facts, among, by)
        sheet, report = playing.apply(target, action, situation)
        sheets.append(sheet)
        reports.append(report)
    if actor:
        actor = doing.after_acting(actor, action, reports, Report(), by)
        for _, following in (one for report in reports for one in report.consequences):
            actor, _ = playing.apply(actor, following, Situation(dice, dice.of(99), House(**house), target=facts))
    assert chance or not loaded.faces, f"{loaded.faces} were left unrolled"
    return Played(sheets, reports, actor)


def play(sheet, action, *faces, **options):
    """The sheet after an action that rolls exactly these faces."""
    return play_on([sheet], action, *faces, **options).sheets[0]


def report_of(sheet, action, *faces, **options):
    return play_on([sheet], action, *faces, **options).reports[0]


def told(sheet, action, *faces, **options):
    """All that the report says to a GM, in lower case."""
    report = report_of(sheet, action, *faces, **options)
    return "\n".join([report.headline, report.roll, report.working, *(step.text for step in report.steps)]).lower()


def lost(sheet, action, *faces, **options):
    return sheet.hp - play(sheet, action, *faces, **options).hp


class Highest:
    """Every die shows its highest face, and its size is kept."""

    faces = ()

    def __init__(self):
        self.sides = []

    def randint(self, low, high):
        self.sides.append(high)
        return high


def at_best(sheet, action, **options):
    """The sheet after an action whose dice all show their highest face, and the sides of each."""
    dice = Highest()
    return play(sheet, action, chance=dice, **options), dice.sides


def hit(amount, **flags):
    return Damage(amount=read_amount(str(amount)), **flags)


def heal(amount=None, source=None, **options):
    return Heal(amount=None if amount is None else parse(str(amount)), source=source, **options)


def rest(length, hours=None, **options):
    return Rest(length=length, hours=hours or (1 if length == "short" else 8), **options)


def situation(dice, house, actor=None, **facts):
    return Situation(dice, dice.of(1), house, actor, TargetFacts(**facts))
