"""What a target's rules do about a blow: turn it, lessen it, live through it, and strike back."""

from collections.abc import Iterator

from rules.core.actions import Damage
from rules.core.conditions import Condition, inflicting
from rules.core.hits import Parts
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.fifth import moments, nearby, saves
from rules.fifth.conditions import PRONE
from rules.fifth.features import activities, standing
from rules.fifth.features import facts as known
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import ForThoseNear
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.moments import Candidate, Chance, Party
from rules.fifth.notation import effects
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.standing import Reduce
from rules.fifth.notation.words import Moment
from rules.fifth.resisting import Portions, resisted
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


def facts_of(hit: Damage, sizes: Parts, situation: Situation) -> Facts:
    tags = {*situation.tags, *hit.qualities, *(type_ for type_, size in sizes.items() if type_ and size)}
    tags |= {known.CRITICAL} if hit.crit else set()
    tags |= {known.CLOSE} if hit.close else set()
    attacker = situation.actor if isinstance(situation.actor, FifthSheet) else None
    own_turn = situation.target.own_turn
    return Facts(attacker, frozenset(tags), damage=sum(sizes.values()), is_own_turn=own_turn, other_id=situation.by.id)


def _changes_the_blow(rule: Rule) -> bool:
    return rule.has(effects.OnTheRoll)


def _chances(
    candidates: list[Candidate], facts: Facts, purpose: str, situation: Situation, report: Report
) -> Iterator[Chance]:
    """A rule that does nothing but strike back needs an attacker."""
    has_attacker = situation.by.id not in (0, situation.target.id)
    usable = [
        one
        for one in candidates
        if has_attacker or _changes_the_blow(one.active.rule) or not _is_for_the_attacker(one.active.rule)
    ]
    return moments.chances(usable, facts, purpose, situation, report)


def _is_for_the_attacker(rule: Rule) -> bool:
    return activities.touches_another(rule) and not any(harm.to_source for harm in rule.all(effects.Harm))


def take(chance: Chance, situation: Situation, report: Report) -> None:
    moments.take(chance, situation, report)
    moments.strike_back(chance, situation, report)
    if chance.rule.is_optional or chance.rule.is_reaction:
        moments.tell_of(chance, report)


def against_a_hit(
    sheet: FifthSheet, kinds: tuple[type, ...], facts: Facts, situation: Situation, report: Report
) -> Iterator[Chance]:
    """The rules with one of these effects, of the target's and of their allies, that could change a hit."""
    candidates = [
        one for one in moments.with_allies(Party(sheet), Moment.AM_HIT, situation) if one.active.rule.has(*kinds)
    ]
    return _chances(candidates, facts, "hit", situation, report)


def after_a_hit(sheet: FifthSheet, facts: Facts, situation: Situation, report: Report) -> None:
    """Fire the rules that follow a hit, and do not change it. `sheet` is the target before its damage."""
    candidates = moments.with_allies(Party(sheet), Moment.AM_HIT, situation)
    _fire([one for one in candidates if not _changes_the_blow(one.active.rule)], facts, "hit", situation, report)


def after_a_miss(sheet: FifthSheet, facts: Facts, situation: Situation, report: Report) -> None:
    _fire(moments.own(Party(sheet), Moment.AM_MISSED), facts, "miss", situation, report)


def _fire(candidates: list[Candidate], facts: Facts, purpose: str, situation: Situation, report: Report) -> None:
    for chance in _chances(candidates, facts, purpose, situation, report):
        if chance.is_wanted:
            take(chance, situation, report)
        else:
            moments.offer(chance, report)


def rules_on_damage(sheet: FifthSheet, situation: Situation) -> list[Candidate]:
    return moments.with_allies(Party(sheet), Moment.TAKE_DAMAGE, situation)


def reduced(
    sheet: FifthSheet,
    candidates: list[Candidate],
    portions: Portions,
    hit: Damage,
    situation: Situation,
    report: Report,
) -> Portions:
    """The parts of a hit after the rules that take something off it. This comes before resistance."""
    if not (candidates or sheet.rules_at(Reduce)):
        return portions
    facts = facts_of(hit, sizes_of(portions), situation)
    for place, (feature, effect) in enumerate(standing.that_hold(Reduce, sheet, facts)):
        if not (effect.nonmagical and "magical" in hit.qualities):
            amount = worked(effect.amount, sheet, facts)
            portions = _less(portions, amount, effect.types, feature.name, f"reduction {place}", situation)
    candidates = [one for one in candidates if one.active.rule.has(effects.ReduceIt, effects.Halve)]
    for chance in _chances(candidates, facts, "damage", situation, report):
        would_hurt = any(part.size for part in resisted(sheet, portions, facts).values())
        if chance.is_chosen or (chance.is_wanted and would_hurt):
            take(chance, situation, report)
            portions = _lessened_by(chance, portions, situation)
        elif would_hurt:
            moments.offer(chance, report)
    return portions


def _lessened_by(chance: Chance, portions: Portions, situation: Situation) -> Portions:
    assert chance.rule.trigger
    # An ally's feature is named in the working of another's sheet.
    name = chance.public_name if chance.party.role == "ally" else chance.feature.name
    types = chance.rule.trigger.tags
    for place, effect in enumerate(chance.rule.all(effects.ReduceIt)):
        purpose = f"{chance.feature.name} by {chance.party.id} {place}"
        portions = _less(portions, chance.worked(effect.amount), types, name, purpose, situation)
    if chance.rule.has(effects.Halve):
        return {
            type_: part.then(f"÷ 2 {name}", part.size // 2) if not types or type_ in types else part
            for type_, part in portions.items()
        }
    return portions


def _less(
    portions: Portions, amount: Worked, types: tuple[str, ...], name: str, purpose: str, situation: Situation
) -> Portions:
    """Take an amount off a hit once. What one part does not use up is left for the next."""
    affected = [type_ for type_, part in portions.items() if part.size and (not types or type_ in types)]
    if not affected:
        return portions
    roll = Amount(terms=amount.terms()).roll(situation.own_dice, purpose)
    left, lessened = roll.total, dict(portions)
    how = f" ({roll.text})" if amount.dice else ""
    for type_ in affected:
        part = portions[type_]
        if left:
            lessened[type_] = part.then(f"− {left} {name}{how}", max(part.size - left, 0))
            left, how = max(left - part.size, 0), ""
    return lessened


def sizes_of(portions: Portions) -> Parts:
    return {type_: part.size for type_, part in portions.items()}


def after_damage(sheet: FifthSheet, hit: Damage, suffered: Parts, situation: Situation, report: Report) -> None:
    """Fire the rules that follow damage which has got past the target's defences."""
    if sheet.rules_at(ForThoseNear(Moment.TAKE_DAMAGE)):
        nearby.announce(Moment.TAKE_DAMAGE, sheet, facts_of(hit, suffered, situation), report)
    if candidates := [one for one in rules_on_damage(sheet, situation) if not _changes_the_blow(one.active.rule)]:
        _fire(candidates, facts_of(hit, suffered, situation), "damage", situation, report)


def after_harmless_damage(sheet: FifthSheet, hit: Damage, aimed: Parts, situation: Situation, report: Report) -> None:
    """Give the reminders about a type of damage, although none got through. An ooze is split by what cannot hurt it."""

    def only_reminds(rule: Rule) -> bool:
        return bool(rule.trigger and rule.trigger.tags) and len(rule.all(effects.Remind)) == len(rule.effects)

    if candidates := moments.own(Party(sheet), Moment.TAKE_DAMAGE, only_reminds):
        _fire(candidates, facts_of(hit, aimed, situation), "damage", situation, report)


def instead_of_falling(
    sheet: AnyFifthSheet, taken: int, through: Parts, hit: Damage, situation: Situation, report: Report
) -> AnyFifthSheet | None:
    """The sheet after a hit that leaves no hit points, if a rule spares it the usual result."""
    facts = facts_of(hit, through, situation)
    is_killed = sheet.death_saves and taken - sheet.hp >= sheet.max_hp
    if sheet.hp and is_killed and survives(sheet, facts, situation, report):
        return sheet.but(hp=1)
    candidates = moments.own(Party(sheet), Moment.DROP)
    if is_killed or not sheet.hp:
        candidates = [one for one in candidates if one.active.rule.has(effects.StayDown)]
    # A spell's ward goes before a feature's use, and staying up before staying down.
    candidates.sort(key=lambda one: (one.active.rule.has(effects.StayDown), not one.active.feature.is_condition))
    for chance in moments.chances(candidates, facts, "falling", situation, report):
        if not chance.is_wanted:
            moments.offer(chance, report)
            continue
        moments.take(chance, situation, report)
        if spared := _spared_by(chance, sheet, situation, report):
            return spared
    return None


def _spared_by(chance: Chance, sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet | None:
    name = chance.feature.name
    for effect in chance.rule.all(effects.StayAt):
        hp = min(max(chance.worked(effect.hp).amount().roll(situation.own_dice, name).total, 1), sheet.max_hp)
        if isinstance(effect, effects.SaveToStayAt):
            dc = chance.worked(effect.dc).number
            throw = saves.rolled(sheet, effect.ability, dc, situation._replace(tags=frozenset()), report, purpose=name)
            report.confide(
                f"{name}: {throw.against(dc)}: {f'passed, so it has {hp} HP' if throw.passes(dc) else 'failed'}."
            )
            return sheet.but(hp=hp) if throw.passes(dc) else None
        text = f"{name} leaves {sheet.name} {hp} HP."
        report.confide(text, f"{name} saves {sheet.name}." if chance.feature.is_condition else "")
        return sheet.but(hp=hp)
    if not chance.rule.has(effects.StayDown):
        return None
    if sheet.hp:
        report.confide(f"Down, but {name} keeps them alive.", "Down.")
    return sheet.but(hp=0, state="stable", conditions=inflicting(sheet.conditions, Condition(name=PRONE)))


def survives(sheet: FifthSheet, facts: Facts, situation: Situation, report: Report) -> bool:
    """Whether a rule saves someone from whatever would kill them outright."""
    for chance in moments.chances(moments.own(Party(sheet), Moment.KILLED), facts, "death", situation, report):
        if not chance.is_wanted:
            moments.offer(chance, report)
            continue
        moments.take(chance, situation, report)
        if chance.rule.has(effects.Survive):
            report.confide(f"{chance.feature.name} saves {sheet.name}.", f"{chance.public_name} saves {sheet.name}.")
            return True
    return False
