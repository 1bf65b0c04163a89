"""The choice to knock someone out, which a blow in melee brings if it would fell them."""

from collections.abc import Callable
from dataclasses import replace

from rules.classic.sheet import ClassicSheet
from rules.core.refusal import Unable
from rules.core.report import Report, Response
from rules.core.situation import Situation
from rules.fifth import moments
from rules.fifth.activity import Aim
from rules.fifth.sheet import AnyFifthSheet

KNOCK_OUT = "Knock out"


def with_the_choice(
    attacker: ClassicSheet,
    target: AnyFifthSheet,
    aim: Aim,
    attack: Callable[[Aim], AnyFifthSheet],
    situation: Situation,
    report: Report,
) -> AnyFifthSheet:
    """Make a melee attack, which knocks out if that has been chosen. If it has not, and would matter, offer it."""
    # One choice serves all the attacks of an action, so its key is not that of any one of them.
    whole_action = situation.with_dice(situation.dice, situation.own_dice.outermost())
    if moments.is_taken(whole_action, "attack", KNOCK_OUT):
        if situation.targets.earlier and not target.awake:
            raise Unable(f"{attacker.name} holds back the other attacks.")
        return attack(replace(aim, knocks_out=True))
    after = attack(aim)
    # Knocking out would change nothing in 2014 for a troll, which is left stable at 0 HP anyway.
    is_spared_anyway = after.state == "stable" and attacker.edition == "2014"
    if not report.harmless and target.hp and not after.hp and not is_spared_anyway:
        key = moments.key(whole_action, "attack", KNOCK_OUT)
        report.responses += (Response(key=key, name=KNOCK_OUT, by=situation.by.id, tells_result=True),)
    return after
