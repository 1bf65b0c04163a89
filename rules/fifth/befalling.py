"""What rules do to their own bearer, or to an attacker: at the edges of a turn, and after an action.

This is as deep as rules go. Such damage has no attacker, so it sets off only rules that lessen it or follow from it.
"""

from rules.core.actions import Action, Correct, EndCast, LeaveFight, Rest
from rules.core.conditions import Condition
from rules.core.report import Consequence, Report
from rules.core.situation import NO_ACTOR, ActorFacts, Situation
from rules.fifth import costs, moments, nearby, routine, variants
from rules.fifth.actions import Befall
from rules.fifth.activity import Activity
from rules.fifth.features import facts as known
from rules.fifth.features import standing
from rules.fifth.features.facts import Facts
from rules.fifth.features.numbers import worked
from rules.fifth.moments import Candidate, Party
from rules.fifth.notation import effects
from rules.fifth.notation.words import Expiry, Moment
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_DEPTH = 2
_RESTS = {"short": Moment.SHORT_REST, "long": Moment.LONG_REST}


def at(moment: Moment, sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after its rules for a moment in which nobody else has a part."""
    if sheet.hp:
        nearby.announce(moment, sheet, Facts(is_own_turn=True), report)
    if sheet.dead or not (candidates := moments.own(Party(sheet), moment)):
        return sheet
    facts = Facts(is_own_turn=moment in (Moment.TURN_STARTS, Moment.TURN_ENDS))
    moments.fire(moments.chances(candidates, facts, moment.value, situation, report), situation, report)
    return _settled(sheet, situation, report)


def from_enemies(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after its enemies' rules for the start of its turn, each of which is offered to whoever runs them."""
    candidates = [] if sheet.dead else moments.of_enemies(situation.target.id, Moment.ENEMYS_TURN_STARTS, situation)
    found = moments.chances(candidates, Facts(sheet), "turn start", situation, report)
    for chance in moments.fire(found, situation, report):
        if (activity := chance.on_another()) and not sheet.dead:
            by = ActorFacts(chance.party.id, in_fight=True)
            own = situation.for_part(chance.key)._replace(actor=chance.party.sheet, by=by)
            report.tell(f"{chance.party.sheet.name}: {chance.public_name}.")
            given = [condition.name for condition in activity.conditions]
            outcome = routine.Played(
                sheet.but(conditions=[one for one in sheet.conditions if not _ends_now(one, given)])
            )
            routine.follow(activity, outcome, own.with_dice(own.own_dice, own.own_dice), report)
            sheet = outcome.sheet
            for one in sheet.conditions:
                if one.ends and _ends_now(one, given):
                    sheet = sheet.replacing(one, one.but(ends=one.ends.but(after_this_turn=True)))
    return sheet


def _ends_now(condition: Condition, names: list[str]) -> bool:
    """Whether it is one of these, and would end with this very start of its bearer's turn."""
    ends = condition.ends
    return bool(ends and condition.name in names and (ends.at, ends.of, ends.save) == ("start", "bearer", None))


def begin_fight(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """Give each enemy who lacks them the conditions with which this character's rules begin a fight."""
    for chance in moments.chances(moments.own(Party(sheet), Moment.FIGHT_BEGINS), Facts(), "fight", situation, report):
        activity = chance.on_another()
        assert activity
        befall = Befall(cause=chance.feature.name, is_secret=chance.is_secret, is_own=False, activity=activity)
        for id_, enemy, _ in situation.around.enemies_of(situation.target.id) if not sheet.incapacity else ():
            if isinstance(enemy, FifthSheet) and not all(enemy.has(one.name) for one in activity.conditions):
                report.consequences.append(Consequence(id_, befall))
    return sheet


def most_harm_at_turn_start(sheet: FifthSheet) -> int:
    facts = Facts(is_own_turn=True)
    rules = [active.rule for active in sheet.rules_at(Moment.TURN_STARTS) if known.hold(active, sheet, facts)]
    return sum(worked(harm.amount, sheet).highest for rule in rules for harm in rule.all(effects.HurtMe))


def after_action(
    sheet: AnyFifthSheet, before: FifthSheet, action: Action, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The target after paying for their rules, and after all that those and any ended condition do to them."""
    sheet = _settled(sheet, situation, report)
    if sheet.dead and not before.dead and not isinstance(action, Correct):
        _on_death(before, report)
    if isinstance(action, Rest) and action.length in _RESTS and sheet.hp:
        sheet = at(_RESTS[action.length], sheet, situation, report)
    if not before.conditions and not sheet.conditions:
        return sheet
    counts = isinstance(action, EndCast) if not sheet.rules_version else not isinstance(action, LeaveFight | Correct)
    sheet = _without_what_needs_them_able(sheet)
    if counts and not sheet.dead:
        gone = [active for active in before.rules_at(Moment.THIS_ENDS) if not sheet.has(active.feature.name)]
        candidates = [Candidate(Party(sheet), active) for active in gone]
        moments.fire(moments.chances(candidates, Facts(), "ending", situation, report), situation, report)
        sheet = _settled(sheet, situation, report)
    return _without_what_needs_them_able(sheet)


def _without_what_needs_them_able(sheet: AnyFifthSheet) -> AnyFifthSheet:
    if not sheet.awake:
        sheet = sheet.without_what_expires(Expiry.UNCONSCIOUS)
    return sheet.without_what_expires(Expiry.INCAPACITATED) if sheet.incapacity else sheet


def _on_death(before: FifthSheet, report: Report) -> None:
    nearby.announce(Moment.DIE, before, Facts(), report)
    for feature, rule in before.rules_at(Moment.DIE):
        for reminder in rule.all(effects.Remind):
            _remind(feature.name, reminder.text, report, is_secret=standing.is_secret(feature, before))


def _remind(cause: str, text: str, report: Report, *, is_secret: bool) -> None:
    sentence = f"{cause}: {text.strip().removesuffix('.')}."
    if is_secret:
        report.remind_gm(sentence)
    else:
        report.tell(sentence)


def _settled(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The target after what they owe, and what is to befall them. Neither is then left in the report."""
    for depth in range(_DEPTH + 1):
        if not (report.costs or report.consequences):
            break
        sheet = costs.paid(sheet, report.costs, report, in_fight=situation.target.in_fight)
        own = [action for character, action in report.consequences if not character]
        report.costs = {}
        report.consequences = [one for one in report.consequences if one.character]
        for place, action in enumerate(own if depth < _DEPTH else ()):
            assert isinstance(action, Befall)
            earlier = sum(isinstance(one, Befall) and one.cause == action.cause for one in own[:place])
            sheet = befall(sheet, action, situation.within(f"again {earlier}") if earlier else situation, report)
    return sheet


def befall(sheet: AnyFifthSheet, action: Befall, situation: Situation, report: Report) -> AnyFifthSheet:
    sheet = costs.paid(sheet, action.costs, report, in_fight=situation.target.in_fight)
    for text in action.reminders:
        _remind(action.cause, text, report, is_secret=action.is_secret)
    for slots in action.slots:
        sheet = variants.with_slots_back(sheet, slots, report)
    if not action.activity or sheet.dead:
        return sheet
    return _played(sheet, action, action.activity, situation, report)


def _played(
    sheet: AnyFifthSheet, action: Befall, activity: Activity, situation: Situation, report: Report
) -> AnyFifthSheet:
    dice = situation.own_dice.within(action.cause.lower())
    alone = situation._replace(actor=None, by=NO_ACTOR._replace(id=action.source), tags=frozenset(), dice=dice)
    if sheet.rules_version:
        alone = alone.with_dice(dice, dice)
    if not (sheet.hp or sheet.takes_temp_hp_at_zero or activity.healing):
        activity = activity.but(temp_hp=None)
    part = report.continued()
    after = routine.play(activity, sheet, alone.with_target(when_rolled=sheet), part).sheet
    steps = [step for step in part.steps if not step.reminder]
    is_its_own_name = [condition.name for condition in activity.conditions] == [action.cause]
    part.steps = [] if is_its_own_name and not activity.damage else steps
    if activity.damage or (after.hp, after.temp_hp) != (sheet.hp, sheet.temp_hp):
        _tell_of_hit_points(sheet, action, activity, part, report)
    report.take_over(part)
    return after


def _tell_of_hit_points(sheet: FifthSheet, action: Befall, activity: Activity, part: Report, report: Report) -> None:
    if not part.headline:
        return
    dice = part.roll.strip().replace("\n", " · ")
    working = "" if dice.isdigit() and not part.working else f"{dice}{part.working}: ".replace("\n", " · ")
    is_on_a_player = action.is_secret and not sheet.npc
    cause = moments.UNNAMED.capitalize() if is_on_a_player else action.cause
    # Players see an enemy hurt by what they know of, and do not learn how much got through.
    for_players = ""
    if activity.damage:
        rolled = f"{cause}: {dice} {' + '.join(activity.damage.types)}".strip()
        for_players = f"{rolled} to {sheet.name}."
    report.confide(f"{cause}: {working}{sheet.name} {part.headline}.", "" if action.is_secret else for_players)
    if is_on_a_player:
        report.whisper(f"That is {action.cause}.")
