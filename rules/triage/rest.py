from rules.actions import Rest
from rules.dice import real_face
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Situation
from rules.status import Answer, Owed
from rules.triage import drips, dying, saves, stress
from rules.triage.code import RED
from rules.triage.healing import divided, division
from rules.triage.hindrances import BURNING, UNCONSCIOUS
from rules.triage.progress import HIT_DIE
from rules.triage.vitals import Vitals
from rules.wording import counted, plus


def rest(casualty: Vitals, action: Rest, scene: Situation, report: Report) -> Vitals:
    casualty = casualty.begin_rest(action, scene, report)
    if casualty.state == "dying":
        raise Unable(f"{casualty.name} is dying and cannot rest. Use /stabilize or /heal first.")
    if casualty.bleeding:
        raise Unable(f"{casualty.name} is bleeding and cannot rest. Stop it first, as with /heal source:tourniquet.")
    if casualty.has(BURNING):
        raise Unable(f"{casualty.name} is Burning and cannot rest. Put it out with /condition remove.")
    if casualty.has(UNCONSCIOUS):
        report.tell("No longer knocked out.")
    casualty = drips.finish(saves.woken(casualty).but(resting=False), scene, report)
    return stress.rest(_passed(casualty, action, scene, report), action.length, scene, report)


def costs(casualty: Vitals, action: Rest) -> set[str]:
    bars = {
        "dying": casualty.state == "dying",
        "bleeding": casualty.bleeding,
        "burning": casualty.has(BURNING),
        "no Hit Dice at Red": action.hit_dice and casualty.code is RED,
    }
    return {bar for bar, held in bars.items() if held}


def _passed(casualty: Vitals, action: Rest, scene: Situation, report: Report) -> Vitals:
    if action.length == "long":
        return _long(casualty, scene, report)
    if casualty.state == "stable":
        casualty = _sleeping(casualty, action.hours, report)
    return _short(casualty, action, scene, report) if action.length == "short" else casualty


def _sleeping(casualty: Vitals, hours: int, report: Report) -> Vitals:
    report.surprise = True
    if hours >= casualty.wakes_in:
        return dying.raised_to(casualty, 1, report)
    report.tell("Still unconscious.")
    report.whisper(f"Wakes in {counted(casualty.wakes_in - hours, 'hour')}.")
    return casualty.but(wakes_in=casualty.wakes_in - hours)


def _short(casualty: Vitals, action: Rest, scene: Situation, report: Report) -> Vitals:
    if action.hit_dice > casualty.hit_dice and scene.targets.count == 1:
        raise Refused(f"{casualty.name} has {_hit_dice(casualty.hit_dice)} left, not {action.hit_dice}. Ask for fewer.")
    faces = [real_face(face, HIT_DIE) for face in action.rolls]
    for n in range(action.hit_dice):
        if obstacle := _no_die(casualty):
            report.confide(f"{_hit_dice(action.hit_dice - n)} not spent: {obstacle}.")
            break
        face = faces[n] if faces else scene.own_dice.die(f"hit die {n}", HIT_DIE)
        casualty = _spend(casualty, face, "real die" if faces else f"d{HIT_DIE}", report)
    if not (action.hit_dice or action.called_by_gm or _no_die(casualty)):
        report.confide("This heals nothing. To spend Hit Dice, give hit_dice.")
    if casualty.second_wind_used:
        report.confide("Second Wind is back.")
    report.asks = action.called_by_gm and not casualty.npc
    return casualty.but(second_wind_used=False, resting=report.asks)


def _long(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    gain = missing = casualty.max_hp - casualty.hp
    if missing and scene.house.long_rest == "divided":
        gain = divided(casualty, missing)
        report.confide(f"{missing} HP missing{division(casualty, gain)}.")
    casualty = dying.raised_to(casualty, max(casualty.hp + gain, 1), report)
    dice = min(max(casualty.level // 2, 1), casualty.level - casualty.hit_dice)
    changes = {
        f"+{report.healed} HP": report.healed,
        f"+{_hit_dice(dice)}": dice,
        "Second Wind is back": casualty.second_wind_used,
        f"standing exhaustion falls to {casualty.exhaustion - 1}": casualty.exhaustion,
        "temporary HP end": casualty.temp_hp,
    }
    if any(changes.values()):
        report.confide(" · ".join(text for text, happened in changes.items() if happened))
    exhaustion = max(casualty.exhaustion - 1, 0)
    return casualty.but(hit_dice=casualty.hit_dice + dice, second_wind_used=False, exhaustion=exhaustion, temp_hp=0)


def spend_offered_die(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    if not casualty.resting:
        raise Unable(f"That rest is over for {casualty.name}. Take another with /rest short.")
    if obstacle := _no_die(casualty):
        raise Unable(f"{casualty.name} cannot spend a Hit Die: {obstacle}.")
    after = _spend(casualty, scene.own_dice.die("hit die", HIT_DIE), f"d{HIT_DIE}", report)
    report.head(f"regains {report.healed} HP (Hit Die)", "spends a Hit Die")
    report.confide(_outlook(after))
    report.again = None if _no_die(after) else Answer(id="hit-die", label="Spend another")
    return after


def _spend(casualty: Vitals, face: int, die: str, report: Report) -> Vitals:
    rolled = max(face + casualty.con_modifier, 0)
    gain = divided(casualty, rolled)
    missing = casualty.max_hp - casualty.hp
    working = division(casualty, gain) + (f", capped at the maximum: {missing} HP" if gain > missing else "")
    report.confide(f"Hit Die: {die} ({face}){plus(casualty.con_modifier)} = {rolled}{working}")
    return dying.raised_to(casualty, casualty.hp + gain, report).but(hit_dice=casualty.hit_dice - 1)


def _no_die(casualty: Vitals) -> str:
    if casualty.hp == casualty.max_hp:
        return "already at full HP"
    if casualty.code is RED:
        return "none can be spent at Red"
    return "" if casualty.hit_dice else "none are left"


def _hit_dice(count: int) -> str:
    return counted(count, "Hit Die", "Hit Dice")


def _outlook(casualty: Vitals) -> str:
    if obstacle := _no_die(casualty):
        return f"No more Hit Dice for now: {obstacle}."
    code = casualty.code
    heals = f"d{HIT_DIE}{plus(casualty.con_modifier)}"
    return f"{_hit_dice(casualty.hit_dice)} left. The next heals {heals}, ÷ {code.divisor} at {code.word}."


def hit_die_offered(casualty: Vitals) -> Owed:
    return Owed(
        kind="hit_die",
        title="Hit Dice",
        lines=(_outlook(casualty),),
        count=0 if _no_die(casualty) else casualty.hit_dice,
        optional=True,
        buttons=(Answer(id="hit-die", label="Spend a Hit Die"),),
    )


toll = costs  # The released name.
