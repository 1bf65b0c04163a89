"""A cast, as it reaches each of its targets and then its caster."""

from dataclasses import replace

from rules.classic import concentration
from rules.classic.actions import Cast
from rules.classic.conditions import CONCENTRATION
from rules.classic.features import ARMORED
from rules.classic.magic import countering, effects, preparing, shaping, sources, special, summoning, waiving
from rules.classic.magic.effects import Casting
from rules.classic.sheet import SPELLS, AnyClassicSheet, ClassicSheet
from rules.classic.spells import tables
from rules.classic.spells.spell import Effect
from rules.core import doing, limits, names
from rules.core.attacks import typed_modifiers
from rules.core.conditions import Condition, inflicting, named, require_room
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import ActorFacts, Situation
from rules.fifth import attacks, costs, routine, saves, variants
from rules.fifth.activity import Activity, Aim, Healing, Infliction, Means
from rules.fifth.features import marks
from rules.fifth.features.facts import name_tag
from rules.fifth.features.feature import Active
from rules.fifth.notation.effects import CastSpell, GoUnnoticed
from rules.fifth.notation.rule import printed
from rules.fifth.notation.words import Span
from rules.fifth.routine import Played
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_TARGETED = "is targeted"


def at(caster: ClassicSheet, target: AnyFifthSheet, cast: Cast, situation: Situation, report: Report) -> AnyFifthSheet:
    casting = preparing.casting_of(caster, cast, situation.by.moment)
    spell, effect = casting.spell, preparing.effect_of(casting.spell, cast)
    if not effect.revives:
        target.require_alive()
    elif not target.dead:
        raise Unable(f"{target.name} is alive, and {spell.name} is only for the dead.")
    if effect.needs_no_armor and target.rules_version and target.is_in_state(ARMORED):
        raise Unable(
            f"{spell.name} needs someone in no armor, and {target.name}'s AC of {target.armor_class} is an armor's. "
            "If they have taken it off, use /character edit field:ac value:default."
        )
    if cast.harmful:
        attacks.require_reachable(target, situation, is_an_attack=bool(effect.attack or effect.with_weapon))
    report.for_actor.used = spell.name
    is_noticed = spell.needs_material or not any(rule.has(GoUnnoticed) for rule in preparing.chosen_rules(caster, cast))
    if is_noticed and not cast.repeats and countering.is_countered(caster, casting, situation, report):
        report.for_actor.stops = countering.COUNTERED
        report.head("is not affected")
        report.title = report.title_for_players = f"{caster.name}'s {spell.name} is countered"
        return target
    if spell.once_a_turn and target.rules_version:
        _mark_for_this_turn(target, cast, situation, report)
    _tell_of_spell(caster, cast, casting, report)
    if cast.repeats and spell.moves:
        report.remind("Up to the GM: it moves with no slot only from a target who has dropped to 0 HP.")

    activity = _activity(caster, cast, casting, effect, target, situation)
    if cast.creature and shaping.source_of(caster, spell.name):
        activity = shaping.with_shape(activity, caster, cast, casting, target, situation, report)
    elif cast.creature:
        activity = _for_a_summoner(caster, cast, casting)
    elif cast.at_nobody:
        activity = Activity()
    elif activity.conditions:
        require_room(target.conditions, activity.conditions[0].name, target.name)
    if activity.conditions and not isinstance(target, ClassicSheet):
        activity = _for_another_game(activity, caster, target, report)
    report.head(_TARGETED, "is healed" if activity.healing else _TARGETED)
    outcome = _play(activity, _means(caster, effect, casting, cast), effect, cast, casting, target, situation, report)
    if cast.creature and shaping.source_of(caster, spell.name):
        shaping.announce(outcome.took_effect, cast.creature, report)
        attacks.announce_effect(caster, spell.name, outcome.sheet, report)
    else:
        _announce(caster, cast, activity, target, outcome, report)
    return outcome.sheet


def _mark_for_this_turn(target: FifthSheet, cast: Cast, situation: Situation, report: Report) -> None:
    if situation.around.turn is None:
        return
    mark = marks.once_a(Span.TURN, f"{cast.spell} of {situation.by.id}", situation.around.turn)
    if cast.repeats and mark in target.used:
        raise Unable(f"{cast.spell} has reached {target.name} in this turn already, and works only once a turn.")
    report.costs[costs.of_mark(mark)] = 1


def _tell_of_spell(caster: ClassicSheet, cast: Cast, casting: Casting, report: Report) -> None:
    spell = casting.spell
    takes_a_kind = shaping.source_of(caster, spell.name) or summoning.of(caster, spell.name)
    if takes_a_kind and not cast.creature:
        report.remind("With no kind, any creature or shape is up to the GM.")
    elif spell.left_to_gm:
        report.remind(f"Up to the GM: {spell.left_to_gm}.")
    elif not (spell.has_effect or spell.again or takes_a_kind):
        report.remind("What it does is up to the GM.")
    if cast.source and (cast.creature or cast.source in waiving.rules_of(caster)):
        report.confide(f"It is cast by {cast.source}.")
    if tables.is_borrowed(spell.name, caster.edition):
        report.remind(f"Only the {tables.other(caster.edition)} rules have {spell.name}, so it comes from there.")
    has_own_numbers = caster.spell_save_dc is not None or caster.npc or sources.without_a_slot(caster, spell.name)
    if (spell.attack or spell.save) and not (has_own_numbers or sources.ability_by_feature(caster, spell, "")):
        report.remind("The best of INT, WIS and CHA is used. /character edit field:spell_dc sets another number.")


def _activity(
    caster: ClassicSheet, cast: Cast, casting: Casting, effect: Effect, target: FifthSheet, situation: Situation
) -> Activity:
    spell = casting.spell
    activity = effects.activity(effect, casting)
    if effect.willing and saves.is_from_own_side(target, situation):
        activity = activity.but(save=None)
    if effect.with_weapon:
        activity = special.with_weapon(caster, activity, effect, casting)
    lasts = spell.rounds or spell.minutes or spell.concentration
    is_marked_otherwise = spell.has_effect or spell.again or (spell.concentration and cast.on_self)
    if lasts and not is_marked_otherwise:
        activity = activity.but(conditions=[effects.label(casting)])
    if (own := cast.described) and own.level is None:
        steps = casting.steps(effect) - own.grown
        more = effect.more
        if more and not spell.level and own.damage and own.damage.terms[0].sides and caster.rules_version:
            more = f"1d{own.damage.terms[0].sides}"  # A cantrip gains dice like those that it has.
        damage, heal = (effects.grown(one, more, steps) if one else None for one in (own.damage, own.heal))
        activity = _with_amounts(activity, effect, damage, heal)
    if cast.corrected:
        hurts = bool(activity.damage)
        return _with_amounts(
            activity, effect, cast.corrected if hurts else None, None if hurts else cast.corrected, is_whole=True
        )
    return activity


def _for_another_game(activity: Activity, caster: ClassicSheet, target: FifthSheet, report: Report) -> Activity:
    """A spell's own conditions take their rules with them, since the target's tables lack them."""
    given = []
    for condition in activity.conditions:
        rules = "" if target.knows_condition(condition.name) else printed(caster.rules_of(condition).rules)
        can_be_read = len(rules) <= limits.PRINTED_RULES_LENGTH and target.tables.rules(rules, "condition")
        if can_be_read and caster.rules_version:
            condition = condition.but(does=rules)
        elif not target.knows_condition(condition.name):
            report.remind(f"{target.name} plays {target.game}, so what {condition.name} does is up to the GM.")
        given.append(condition)
    return activity.but(conditions=given)


def _for_a_summoner(caster: ClassicSheet, cast: Cast, casting: Casting) -> Activity:
    """What the caster gains. The creatures themselves come once the spell has been paid for."""
    try:
        kind = summoning.picked(caster, casting, cast.creature).kind
    except Refused as refusal:
        raise Unable(str(refusal)) from refusal
    rules = summoning.stat_block(caster, casting, kind).get(summoning.GIVES_CASTER)
    return Activity(conditions=(effects.label(casting).but(does=rules),) if rules else ())


def _with_amounts(
    activity: Activity, effect: Effect, damage: Amount | None, heal: Amount | None, *, is_whole: bool = False
) -> Activity:
    if damage and activity.damage:
        activity = activity.but(damage=damage.in_place_of(activity.damage), one_more_die_against=())
    if damage and activity.otherwise:
        activity = activity.but(otherwise=_with_amounts(activity.otherwise, effect, damage, None))
    if heal and activity.healing:
        return activity.but(healing=Healing(amount=heal, is_given=not is_whole))
    return activity.but(temp_hp=heal) if heal and (activity.temp_hp or effect.takes_temp_hp) else activity


def _play(
    activity: Activity,
    means: Means,
    effect: Effect,
    cast: Cast,
    casting: Casting,
    target: AnyFifthSheet,
    situation: Situation,
    report: Report,
) -> Played[AnyFifthSheet]:
    activity = special.for_target(activity, effect, casting, target, situation, report)
    modifiers = (*attacks.for_hiding(cast, situation), *typed_modifiers(cast))
    aim = Aim(
        modifiers,
        close=effect.is_melee or "melee" in means.tags,
        exact_damage=bool(cast.corrected),
        means=means,
        extras=cast.extras,
    )
    # Each target is attacked with its own dice. An area's damage is rolled once for all who are in it.
    own_situation = situation.with_dice(situation.dice_for_target, situation.own_dice) if activity.attack else situation
    if not activity.attack and (cast.advantage or cast.bonus):
        report.remind("advantage and bonus count only for an attack roll.")
    outcome = routine.play(activity, target, own_situation, report, aim)
    if effect.burst and not outcome.sheet.dead:
        routine.follow(effects.activity(effect.burst, casting), outcome, situation.for_part("burst"), report)
    if effect.restores:
        outcome = replace(outcome, sheet=special.restored(outcome.sheet, target, casting, report))
    return outcome


def _means(caster: ClassicSheet, effect: Effect, casting: Casting, cast: Cast) -> Means:
    tags = {*sources.tags_of(caster, casting.spell, cast.source), *map(name_tag, cast.extras)}
    if effect.with_weapon and caster.rules_version:
        # It is an attack with that weapon in all but its ability.
        tags |= caster.means_of(doing.weapon_named(caster, casting.choice)).tags - {"str", "dex", "thrown"}
    elif effect.attack:
        tags.add("melee" if effect.is_melee else "ranged")
    tags |= {"weapon"} if effect.with_weapon else set()
    return Means(
        frozenset(tags),
        modifier=casting.modifier,
        slot=casting.level,
        is_a_casting=not cast.repeats,
        is_rolled_apart=casting.strikes(effect) > 1,
    )


def _announce(
    caster: ClassicSheet,
    cast: Cast,
    activity: Activity,
    target: AnyFifthSheet,
    outcome: Played[AnyFifthSheet],
    report: Report,
) -> None:
    helps = activity.healing or activity.temp_hp or activity.revives or activity.ends or activity.stabilizes
    bursts = preparing.spell_of(caster, cast).burst
    if outcome.rolled_to_hit:
        attacks.announce_roll(f"{caster.name}'s {cast.spell}", target, outcome, report)
        report.harmless = report.harmless and not bursts
        return
    if report.headline == _TARGETED:
        attacks.announce_conditions(target, outcome, report)
    if helps and outcome.sheet == target:
        report.confide("It changes nothing.")
    if cast.on_self and not helps:
        report.harmless = not cast.creature
        report.title = report.title_for_players = cast.doing(caster.name)
    elif report.headline == _TARGETED and not (helps or cast.harmful or activity.conditions):
        on_whom = "" if target.name == caster.name else f" on {target.name}"
        report.title = report.title_for_players = cast.doing(caster.name) + on_whom
    else:
        # The title that players read of a waiting cast at an enemy is the same whatever it has done.
        attacks.announce_effect(caster, cast.spell, outcome.sheet, report)


@variants.conditions_of_spell.register(ClassicSheet)
def conditions_of_spell(caster: ClassicSheet, name: str, slot: int) -> tuple[Infliction, ...]:
    casting = preparing.casting_of(caster, Cast(spell=name, at_level=slot))
    return () if casting.spell.concentration else effects.activity(casting.spell.effect, casting).conditions


@variants.casting_numbers.register(ClassicSheet)
def casting_numbers(sheet: ClassicSheet, active: Active) -> tuple[int, int] | None:
    """A rule that casts a spell has that spell's numbers, and any other has those of the class that gives it."""
    own = sheet.own_form()
    for cast in active.rule.all(CastSpell):
        if spell := tables.find(cast.spell, sheet.edition):
            dc, _, modifier = sources.numbers(own, spell, "")
            return dc, modifier
    if ability := own.ability_of_class_with(active.feature):
        dc, _, modifier = sources.Numbers(*own.spell_numbers).with_modifier(own.ability_modifier(ability))
        return dc, modifier
    return None


def after(caster: AnyClassicSheet, cast: Cast, report: Report, by: ActorFacts) -> AnyClassicSheet:
    """The caster, who has already paid, after remembering the spell and starting to keep it up if it lasts."""
    casting = preparing.casting_of(caster, cast, by.moment)
    if cast.repeats:
        return _having_repeated(caster, casting)
    caster = _remembering(caster, cast)
    spell = casting.spell
    level = casting.level if spell.again and not (spell.again_by_itself and caster.rules_version) else 0
    if spell.concentration:
        caster = concentration.ended(caster)
        keeping = Condition(name=CONCENTRATION, detail=spell.name, cast=casting.key, slot=level)
    elif level:
        keeping = Condition(name=spell.name, detail=cast.choice, slot=level)
    else:
        return caster
    if caster.incapacity:
        return caster
    keeping = keeping.but(rounds=spell.rounds or None, minutes=spell.minutes)
    if spell.concentration and not cast.on_self:
        report.tell(f"{caster.name} is concentrating on it.", f"{caster.name} would be concentrating on it.")
    fresh = [*caster.fresh, keeping.name] if by.own_turn and keeping.rounds else caster.fresh
    return caster.but(conditions=inflicting(caster.conditions, keeping), fresh=tuple(dict.fromkeys(fresh)))


def _having_repeated(caster: AnyClassicSheet, casting: Casting) -> AnyClassicSheet:
    """The caster after using a lasting spell again, which is refused if it is not in force.

    A mark that moves gets a new key, and so ends on whoever had it.
    """
    spell = casting.spell
    if all(one.name != spell.name for one in preparing.sustained(caster)):
        raise Unable(
            f"{caster.name}'s {spell.name} is not in force. If its cast still waits, that must be confirmed first."
        )
    keeping = named(caster.conditions, CONCENTRATION)
    return caster.replacing(keeping, keeping.but(cast=casting.key)) if keeping and spell.moves else caster


def _remembering(caster: AnyClassicSheet, cast: Cast) -> AnyClassicSheet:
    if cast.source and cast.source in waiving.rules_of(caster):
        return caster  # Such a feature may cast what they could not.
    listed = [preparing.spell_named(caster, name) for name in sources.spells_of(caster)]
    known = {names.key(spell.name) for spell in listed if spell} | set(map(names.key, caster.spells))
    if names.key(cast.spell) not in known and len(caster.spells) < SPELLS:
        caster = caster.but(spells=(*caster.spells, cast.spell))
    own = cast.described
    # A plain number is the total of real dice, and says nothing about the next cast.
    has_dice = own and any(amount and amount.dice for amount in (own.damage, own.heal))
    if own and (has_dice or own.level is not None):
        return caster.but(described={**caster.described, cast.spell: own})
    return caster
