"""A feature's action, as /feature use, /heal, /counter use and the turn card ask for it."""

from dataclasses import replace

from rules.core import names
from rules.core.actions import Heal
from rules.core.conditions import require_room
from rules.core.refusal import Refused, Unable
from rules.core.report import Report, add_costs
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation, Surroundings
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth import attacks, costs, grappling, moments, regaining, routine, saves, variants
from rules.fifth.actions import UseFeature
from rules.fifth.activity import Activity, Affects, Aim, Healing, Means
from rules.fifth.features import activities, marks, standing, tables
from rules.fifth.features import facts as known
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Active, Feature
from rules.fifth.moments import Chance, Party
from rules.fifth.notation import effects, provisos, words
from rules.fifth.notation.words import Moment, Who
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_HEALS = (effects.Regain, effects.Heal, effects.Share, effects.HealFromUses)
_CHANGES_HP = (*_HEALS, effects.GainTemporary, effects.HurtMe)
_DEED = UseFeature.deed
_ON_NOBODY = Affects(only=("nobody",))


def with_actions(sheet: FifthSheet) -> list[Feature]:
    return list(dict.fromkeys(active.feature for active in sheet.rules_at(Moment.ACTION)))


def named(sheet: FifthSheet, typed: str) -> Feature:
    """The feature with an action whose name was typed, in whole or in part."""
    wanted = tables.key(typed)
    usable = with_actions(sheet)
    matching = [one for one in usable if tables.key(one.name) == wanted]
    if not matching and not sheet.feature(typed):
        matching = [one for one in usable if wanted and wanted in tables.key(one.name)]
    if len(matching) == 1:
        return matching[0]
    if feature := sheet.feature(typed):
        raise Unable(f"{feature.name} has no action. /feature show says when it works.")
    nearest = did_you_mean(typed, [one.name for one in usable])
    raise Unable(f"{sheet.name} has no one feature named {quoted(typed)} to use.{nearest} /sheet lists theirs.")


def is_on_self(feature: Feature) -> bool:
    return not any(map(activities.touches_another, feature.actions))


def heals(feature: Feature) -> bool:
    return any(rule.has(*_HEALS) for rule in feature.actions) and not _harms(feature)


def heals_from_uses(feature: Feature) -> bool:
    return any(rule.has(effects.HealFromUses) for rule in feature.actions)


def changes_hp(feature: Feature) -> bool:
    return any(rule.has(*_CHANGES_HP, effects.GiveTemporary, effects.Die) for rule in feature.actions) or _hurts(
        feature
    )


def _hurts(feature: Feature) -> bool:
    penalties = [one for rule in feature.actions for save in rule.all(effects.SaveOr) for one in save.penalties]
    has_damage = any(rule.has(effects.Harm) for rule in feature.actions)
    return has_damage or any(isinstance(penalty, effects.DamagePenalty) for penalty in penalties)


def _harms(feature: Feature) -> bool:
    return any(rule.has(effects.Harm, effects.ForceSave, effects.Contest) for rule in feature.actions)


def _imposes(feature: Feature, sheet: FifthSheet) -> bool:
    return _inflicts(feature, sheet) or any(rule.has(effects.Cure) for rule in feature.actions)


def _inflicts(feature: Feature, sheet: FifthSheet) -> bool:
    """Whether it gives a condition that its target may not want. A bundled gift is wanted."""
    given = [one for rule in feature.actions for one in rule.all(effects.Become) if one.who != Who.ME]
    is_a_gift = feature.row and all(sheet.tables.is_lasting(one.condition) for one in given)
    return bool(given and not is_a_gift)


def needs_a_target(feature: Feature, sheet: FifthSheet) -> bool:
    """Whether its user would not mean it for themselves."""
    return _harms(feature) or _inflicts(feature, sheet)


def is_for_enemies(feature: Feature) -> bool:
    asked = [fact for rule in feature.actions for fact in rule.facts if isinstance(fact, provisos.Is)]
    return _harms(feature) or any(words.ENEMY in fact.states for fact in asked)


def is_on_death(feature: Feature) -> bool:
    return any(rule.trigger and rule.trigger.moment == Moment.DIE for rule in feature.actions)


def comes_out_of_turn(feature: Feature) -> bool:
    return any(rule.trigger and rule.trigger.moment in (Moment.DIE, Moment.SHORT_REST) for rule in feature.actions)


def prepared(sheet: FifthSheet, action: UseFeature) -> UseFeature:
    feature = named(sheet, action.name)
    if not any(rule.is_for_those_near for rule in feature.actions):
        sheet.require_able(_DEED)
    elif is_on_death(feature) != sheet.dead:
        raise Unable(f"{feature.name} happens only {'as' if is_on_death(feature) else 'before'} {sheet.name} dies.")
    return action.but(
        creature=_kind_of_shape(sheet, feature, action.creature),
        needs_no_action=any(rule.is_for_those_near for rule in feature.actions),
        name=feature.name,
        on_self=is_on_self(feature),
        harmful=_harms(feature),
        imposes=_imposes(feature, sheet),
        needs_a_target=needs_a_target(feature, sheet),
        changes_hp=changes_hp(feature),
        shown_as=moments.UNNAMED if standing.is_secret(feature, sheet) else "",
    )


def shape_in(feature: Feature) -> effects.TakeShape | None:
    found = [effect for rule in feature.actions for effect in rule.all(effects.TakeShape)]
    return found[0] if found and is_on_self(feature) else None


def _kind_of_shape(sheet: FifthSheet, feature: Feature, typed: str) -> str:
    shape = shape_in(feature)
    if typed and not shape:
        raise Refused(f"{feature.name} gives no shape. Leave out kind.")
    return variants.shape_taken(sheet, shape, typed).conditions[0].detail if shape and typed else ""


def is_ready(sheet: FifthSheet, feature: Feature) -> bool:
    """Whether the sheet could use a feature's action now, on someone."""
    if heals_from_uses(feature) and not costs.has_use(sheet, feature.name, {}):
        return False
    rules = [Active(feature, rule) for rule in feature.actions]
    obstacles = [(active, _obstacle(active, sheet, None, Surroundings())) for active in rules]
    always_paid = [active for active, obstacle in obstacles if obstacle and not active.rule.facts]
    if any(_too_dear(active, sheet, Surroundings()) for active in always_paid):
        return False
    return any(not obstacle for _, obstacle in obstacles)


def _too_dear(active: Active, user: FifthSheet, around: Surroundings) -> str:
    try:
        costs.price(active, user, {}, around)
    except Unable as unable:
        return str(unable)
    return ""


def _obstacle(active: Active, user: FifthSheet, facts: Facts | None, around: Surroundings) -> str:
    """Why a rule cannot be used. With no facts, only those that are about its user count."""
    if too_dear := _too_dear(active, user, around):
        return too_dear
    if active.rule.has(effects.Escape) and not grappling.hold_on(user):
        return f"Nothing holds {user.name} that they could break out of."
    if regaining.is_needless(active, user):
        return f"{active.feature.name} would give {user.name} nothing back now."
    if facts is None:
        own = tuple(fact for fact in active.rule.facts if not provisos.is_about_another(fact))
        active, facts = Active(active.feature, replace(active.rule, facts=own)), Facts()
    failing = known.first_to_fail(active, user, facts)
    return known.cannot_use(active.feature.name, user.name, failing) if failing else ""


def healing_feature(sheet: FifthSheet, source: str | None) -> Feature | None:
    """The feature that /heal names as its source, if the sheet has one."""
    wanted = names.identifier(source or "")
    found = [one for one in with_actions(sheet) if names.identifier(one.name) == wanted] if wanted else []
    return found[0] if found and heals(found[0]) else None


def heal_with(sheet: AnyFifthSheet, action: Heal, situation: Situation, report: Report) -> AnyFifthSheet | None:
    """The sheet after /heal with a feature as its source, or None if the source is no feature."""
    if not action.source:
        return None
    own = healing_feature(sheet, action.source)
    helper = situation.actor if isinstance(situation.actor, FifthSheet) else None
    helpers = healing_feature(helper, action.source) if helper else None
    if own and (is_on_self(own) or not situation.actor):
        user, feature = Party(sheet), own
    elif helper and helpers and not is_on_self(helpers):
        user, feature = Party(helper, "actor", situation.by.id), helpers
    else:
        _require_no_feature(helper or sheet, sheet, action.source)
        return None
    if action.cures and situation.targets.count == 1:
        raise Unable(f"{sheet.game} has no Lasting Wounds to cure. Leave out cures.")
    return _use(user, feature, sheet, action.amount, situation, report, real_die=action.roll).sheet


def _require_no_feature(helper: FifthSheet, target: FifthSheet, source: str) -> None:
    row = target.tables.features.get(tables.key(source))
    feature = target.tables.feature(row, row.level) if row else None
    if feature and heals(feature):
        raise Unable(f"{(target if is_on_self(feature) else helper).name} has no {feature.name}.")


def use(
    user: FifthSheet, target: AnyFifthSheet, action: UseFeature, situation: Situation, report: Report
) -> AnyFifthSheet:
    feature = named(target if action.on_self else user, action.name)
    if is_on_death(feature):
        _require_death(user, feature, report)
    party = Party(target) if action.on_self else Party(user, "actor", situation.by.id)
    outcome = _use(party, feature, target, action.amount, situation, report, creature=action.creature)
    if action.creature:
        report.head(f"uses {action.made_with}: {action.creature}")
    if action.on_self:
        return outcome.sheet
    if action.harmful or action.changes_hp:
        attacks.announce_effect(user, action.made_with, outcome.sheet, report)
    else:
        report.title = report.title_for_players = f"{user.name} uses {action.made_with} on {target.name}"
    return outcome.sheet


def _require_death(user: FifthSheet, feature: Feature, report: Report) -> None:
    """A fix or an answer can take a death back. The mark on the sheet keeps a plain undo from doing so unnoticed."""
    if not user.dead:
        raise Unable(f"{user.name} is not dead.")
    report.for_actor.costs[costs.of_mark(marks.once_a(words.Span.DAY, feature.name))] = 1


def use_on_self(sheet: AnyFifthSheet, feature: Feature, situation: Situation, report: Report) -> AnyFifthSheet:
    sheet.require_able(_DEED)
    return _use(Party(sheet), feature, sheet, None, situation, report).sheet


def _use(
    user: Party,
    feature: Feature,
    target: AnyFifthSheet,
    amount: Amount | None,
    situation: Situation,
    report: Report,
    *,
    real_die: int | None = None,
    creature: str = "",
) -> routine.Played[AnyFifthSheet]:
    target.require_alive()
    feature = user.sheet.tables.under(situation.house, feature)
    if _harms(feature):
        attacks.require_reachable(target, situation, is_an_attack=False)
    on_self = is_on_self(feature)
    parts = [
        _activity(chance, works, target, on_self, situation)
        for chance, works in _paid_for(user, feature, target, situation, report)
    ]
    if any(rule.has(effects.Escape) for rule in feature.actions) and on_self:
        return routine.Played(grappling.escape(target, situation, report))
    if shape := shape_in(feature):
        if not creature:
            raise Unable(f"{feature.name} needs a kind. Give one to /feature use.")
        parts.append(variants.shape_taken(target, shape, creature))
    first, *rest = [part for part in parts if part] or [Activity()]
    if heals_from_uses(feature):
        first, amount = first.but(healing=_from_uses(user, feature, target, amount, situation, report)), None
    first = _with_amount(first, amount, target)
    _require_fit(first, feature, user.sheet, target, real_die)

    is_secret = standing.is_secret(feature, user.sheet)
    shown = moments.UNNAMED if is_secret else feature.name
    if on_self:
        report.head(f"uses {feature.name}", f"uses {shown}")
    else:
        report.head("is targeted", "is healed" if first.healing else "is targeted")
    if is_secret and not target.npc:
        report.whisper(f"That is {feature.name}.")
    means = None if on_self else Means(frozenset({known.name_tag(feature.name)}))
    aim = Aim(real_die=real_die, exact_damage=amount is not None, means=means)
    activity = first.but(name=feature.name if target.npc else shown, then=(*first.then, *rest))
    outcome = routine.play(activity, target, situation, report, aim)
    if report.headline == "is targeted":
        attacks.announce_conditions(target, outcome, report)
    return outcome


def _paid_for(
    user: Party, feature: Feature, target: FifthSheet, situation: Situation, report: Report
) -> list[tuple[Chance, bool]]:
    """Pay for each of a feature's actions that can be used, once for all its targets. Say which work on this one."""
    facts = Facts(saves.as_when_rolled(target, situation), is_own_turn=situation.by.own_turn, own_id=situation.by.id)
    found, obstacles = [], []
    paid_so_far: dict[str, int] = {}
    for place, rule in enumerate(feature.actions):
        active = Active(feature, rule)
        # A refusal must not tell players what an enemy is.
        is_unseen = target.npc and known.ask_what_the_other_is(rule)
        # A rule with no facts is part of every use, so its cost is that of the whole feature.
        if not rule.facts and (too_dear := _too_dear(active, user.sheet, situation.around)):
            raise Unable(too_dear)
        if obstacle := _obstacle(active, user.sheet, None if is_unseen else facts, situation.around):
            obstacles.append(obstacle)
            continue
        is_for_each = any(one.for_each_target for one in rule.all(effects.Spend))
        spent = moments.spent_by(user, situation, report) if is_for_each else paid_so_far
        price = costs.price(active, user.sheet, spent, situation.around)
        add_costs(paid_so_far, price.costs)
        mark = moments.named_mark(f"{feature.name} {place} {situation.targets.place if is_for_each else ''}")
        own_facts = moments.facts_of_use(facts, active, user.sheet, price.slot)
        chance = Chance(user, feature, rule, own_facts, price.costs | {mark: 1}, "", True, False)
        if user.role == "target" or mark not in moments.spent_by(user, situation, report):
            moments.take(chance, situation, report, with_own_effects=not is_on_self(feature))
        found.append((chance, known.hold(active, user.sheet, facts)))
    if any(works and chance.on_another() for chance, works in found):
        found = [(chance, works) for chance, works in found if works]
    if not found:
        raise Unable(obstacles[0])
    return found


def _activity(chance: Chance, works: bool, target: FifthSheet, on_self: bool, situation: Situation) -> Activity | None:
    if on_self:
        return activities.on_bearer(chance.rule, target, chance.facts, in_fight=situation.target.in_fight)
    activity = chance.on_another()
    return activity if works or not activity else activity.but(affects=_ON_NOBODY)


def _from_uses(
    user: Party, feature: Feature, target: FifthSheet, amount: Amount | None, situation: Situation, report: Report
) -> Healing:
    counter = names.among(user.sheet.counters, feature.name)
    cost = costs.of_counter(counter.name if counter else feature.name)
    left = counter.left - moments.spent_by(user, situation, report).get(cost, 0) if counter else 0
    if not counter or not counter.left:
        raise Unable(f"{user.sheet.name} has no {feature.name} left.")
    if (amount and amount.dice) or (target.npc and not amount):
        raise Refused(f"{feature.name} heals a plain number of hit points. Give one as the amount.")
    hp = amount.roll(situation.dice, "healing").total if amount else min(target.max_hp - target.hp, left)
    if hp > left or left < 1:
        raise Unable(f"{user.sheet.name} has only {max(left, 0)} {feature.name} left.")
    if not hp:
        raise Unable(f"{target.name} needs no healing.")
    add_costs(report.costs if user.role == "target" else report.for_actor.costs, {cost: hp})
    return Healing(amount=Amount.of(hp, 0))


def _with_amount(activity: Activity, amount: Amount | None, target: FifthSheet) -> Activity:
    """The activity with real dice, or the GM's correction, in place of its own."""
    if not amount:
        return activity
    if activity.damage:
        return activity.but(damage=amount.resolved(target.damage_types).in_place_of(activity.damage))
    if amount.types:
        raise Refused(f"Healing has no damage type. Leave out {amount.types[0]}.")
    if activity.healing:
        return activity.but(healing=activity.healing.but(amount=amount, rolled_for_each=False, is_given=False))
    return activity.but(temp_hp=amount) if activity.temp_hp else activity


def _require_fit(
    activity: Activity, feature: Feature, user: FifthSheet, target: FifthSheet, real_die: int | None
) -> None:
    if real_die is not None and not (activity.healing and activity.healing.amount.dice == 1):
        raise Refused(f"{feature.name} has no check or single die to roll. Give real dice as their total, in amount.")
    for condition in activity.conditions:
        require_room(target.conditions, condition.name, target.name)
    lacking = [
        one.name
        for one in activity.conditions
        if user.tables.is_lasting(one.name) and not target.knows_condition(one.name)
    ]
    if lacking:
        raise Unable(f"{target.name} plays {target.game}, which has no {series(lacking, 'or')}.")
