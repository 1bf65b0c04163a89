"""Taking damage: a save, the game's own reduction, resistance, temporary HP, and then hit points.

`take` rolls the dice and calls `suffer`, which rolls any save and calls `land`. Damage is `aimed` as it was rolled,
and what is left after the target's defences is `through`. The part of that which costs hit points is `taken`.
"""

from collections.abc import Sequence

from rules.core.actions import Damage
from rules.core.hits import Parts, damage_in_words, roll_parts
from rules.core.report import Report
from rules.core.rolling.d20 import Modifier
from rules.core.situation import Situation
from rules.fifth import cutting, dying, guarding, saves, variants
from rules.fifth.features import standing
from rules.fifth.guarding import sizes_of
from rules.fifth.resisting import Portion, Portions, has_defences, resisted
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


def take(sheet: AnyFifthSheet, hit: Damage, situation: Situation, report: Report) -> AnyFifthSheet:
    """Roll the damage that the table has typed, and suffer it."""
    sheet.require_alive()
    announce_save(hit, report)
    aimed = roll_parts(hit, situation.dice, report, crit=hit.crit)
    if hit.save:
        leave_open(report, for_half=True)
    if hit.crit and not hit.amount.dice:
        report.tell("A critical hit doubles only dice, so the number stands as typed.")
    return suffer(sheet, aimed, hit, situation, report)


def announce_save(hit: Damage, report: Report) -> None:
    if hit.save:
        report.show(f"{hit.save.upper()} save against DC {hit.dc}, for half\n")


def leave_open(report: Report, *, for_half: bool) -> None:
    """Word the waiting card so that players do not learn whether an enemy has saved until the roll applies."""
    report.until_real(f"{report.for_players}, {'half' if for_half else 'none'} on a save")


def suffer(sheet: AnyFifthSheet, aimed: Parts, hit: Damage, situation: Situation, report: Report) -> AnyFifthSheet:
    saved = saves_for_half(sheet, hit, situation, report)
    after = land(sheet, aimed, hit, situation, report, saved=saved)
    return saves.after_failing(after, hit.condition, report) if hit.condition and not (saved or after.dead) else after


def saves_for_half(
    sheet: FifthSheet, hit: Damage, situation: Situation, report: Report, also: Sequence[Modifier] = ()
) -> bool:
    if not hit.save:
        return False
    magical = "magical" in hit.qualities
    so = (", half damage", "")
    situation = situation.with_tags([*hit.amount.types, *saves.threats_of(sheet, hit.condition)])
    return saves.passes(sheet, hit.save, hit.dc, situation, report, so=so, magical=magical, as_rolled=True, also=also)


def land(
    sheet: AnyFifthSheet, aimed: Parts, hit: Damage, situation: Situation, report: Report, *, saved: bool
) -> AnyFifthSheet:
    """Suffer damage whose dice, and whose save, have been rolled."""
    portions = {type_: Portion(size) for type_, size in aimed.items()}
    on_damage = guarding.rules_on_damage(sheet, situation)
    cutters = cutting.candidates(sheet, on_damage, situation)
    if cutters or any(one.cuts for one in situation.targets.earlier):
        portions = cutting.cut(sheet, cutters, portions, guarding.facts_of(hit, aimed, situation), situation, report)
    evasion = sheet.evasion(hit.save) if hit.save else None
    if saved and evasion:
        portions = {type_: part.then(f"× 0 {evasion.name}", 0) for type_, part in portions.items()}
    elif evasion:
        portions = {type_: part.then(f"÷ 2 {evasion.name}", part.size // 2) for type_, part in portions.items()}
    elif saved:
        portions = {type_: part.then("÷ 2 saved", part.size // 2) for type_, part in portions.items()}
        report.for_players_once_real = f"is hit for {damage_in_words(sizes_of(portions))}"
    portions = guarding.reduced(sheet, on_damage, portions, hit, situation, report)
    portions = variants.reduce_damage(sheet, portions, hit)
    absorbed = 0
    if has_defences(sheet):
        absorbed = sum(part.size for type_, part in portions.items() if standing.absorption_of(type_, sheet))
        portions = resisted(sheet, portions, guarding.facts_of(hit, aimed, situation))
    suffered = sizes_of(portions)
    portions, temp_hp = _absorbed(sheet, portions)
    _show_working(aimed, portions, report)

    through = sizes_of(portions)
    felt = {type_: size for type_, size in through.items() if size}
    taken = sum(size for type_, size in felt.items() if type_ not in sheet.costs_no_hp)
    if hit.leaves_one and taken >= sheet.hp:
        taken = max(sheet.hp - 1, 0)
        report.confide("It cannot take the last hit point.")
    report.taken += taken
    report.headline = f"takes {damage_in_words(felt)}" if felt else "takes no damage"
    if None in aimed and sheet.resist:
        report.confide(f"This hit has no type, so resistance to {', '.join(sheet.resist)} did not apply.")

    after = sheet
    if temp_hp != sheet.temp_hp or (sheet.resting and felt):
        after = sheet.but(temp_hp=temp_hp, resting=False)
    report.felt = {type_ or "": size for type_, size in suffered.items() if size}
    after, taken = variants.out_of_borrowed_hp(after, taken, report) if taken else (after, 0)
    if taken:
        spared = None
        if hit.knocks_out and taken >= after.hp > 0:
            spared = variants.when_spared(after, situation, report)
        elif taken >= after.hp:
            spared = guarding.instead_of_falling(after, taken, through, hit, situation, report)
        after = spared or _hurt(after, taken, hit, report)
    if report.felt and after.conditions:
        after = _without_conditions_that_damage_ends(after, sheet, situation, report)
    if after.dead:
        return after
    if absorbed and after.hp < after.max_hp:
        report.confide(f"It regains {min(absorbed, after.max_hp - after.hp)} HP instead.", "It seems to heal.")
        after = dying.raised_to(after, after.hp + absorbed, report)
    if report.felt:
        guarding.after_damage(after, hit, suffered, situation, report)
    elif after.npc:
        guarding.after_harmless_damage(after, hit, aimed, situation, report)
    return variants.after_damage(after, sheet, through, situation, report)


def _without_conditions_that_damage_ends(
    sheet: AnyFifthSheet, before: FifthSheet, situation: Situation, report: Report
) -> AnyFifthSheet:
    for condition in before.conditions:
        if condition not in sheet.conditions:
            continue
        if condition.until_hurt:
            report.tell(f"{sheet.name} is no longer {sheet.predicate(condition.name)}.")
            sheet = sheet.replacing(condition, None)
        elif save := condition.save_when_hurt:
            so = (f", no longer {sheet.predicate(condition.name)}", f", still {sheet.predicate(condition.name)}")
            if saves.passes_again(sheet, condition.name, save, situation.within(f"hurt {condition.name}"), report, so):
                sheet = sheet.replacing(condition, None)
    return sheet


def _absorbed(sheet: FifthSheet, portions: Portions) -> tuple[Portions, int]:
    """What is left of each part, and of the temporary HP."""
    temp_hp, left = sheet.temp_hp, dict(portions)
    for type_, part in portions.items():
        absorbed = min(part.size, temp_hp)
        if absorbed and type_ not in sheet.costs_no_hp:
            left[type_] = part.then(f"− {absorbed} temporary HP", part.size - absorbed)
            temp_hp -= absorbed
    return left, temp_hp


def _show_working(aimed: Parts, portions: Portions, report: Report) -> None:
    if len(portions) == 1:
        (only,) = portions.values()
        report.working += only.working
    elif any(part.working for part in portions.values()):
        each = [f"{aimed[type_]} {type_}{part.working}" for type_, part in portions.items()]
        report.working += "\n" + " · ".join(each)


def _hurt(sheet: AnyFifthSheet, taken: int, hit: Damage, report: Report) -> AnyFifthSheet:
    if taken < sheet.hp:
        return sheet.but(hp=sheet.hp - taken)
    if not sheet.death_saves:
        return dying.killed(sheet, report)
    past_zero = taken - sheet.hp
    if past_zero >= sheet.max_hp:
        report.confide(f"{past_zero} damage past 0 HP reaches the maximum, and kills outright.")
        return dying.killed(sheet, report)
    if sheet.hp:
        return dying.downed(sheet, report)
    return _hurt_at_zero(sheet, hit, report)


def _hurt_at_zero(sheet: AnyFifthSheet, hit: Damage, report: Report) -> AnyFifthSheet:
    if sheet.state == "stable":
        report.tell("No longer stable.")
    if hit.crit or hit.close:
        cause = "A critical hit" if hit.crit else "A hit from within 5 ft"
        report.tell(f"{cause} at 0 HP costs two failures.")
        failures = 2
    else:
        report.tell("A hit at 0 HP costs a failure.")
        failures = 1
    return dying.failing(sheet.but(state="dying", wakes_in=0), failures, report)
