"""The rules that a moment sets off: which of them hold, which are offered as answers, and paying for those that fire.

They come in a fixed order: a character's features as their sheet lists them, then their conditions, and then their
allies' features. An answer is only a key in its entry. The entry is played again with the same dice, and meets that
key here.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.core import limits, names
from rules.core.refusal import Unable
from rules.core.report import Consequence, Costs, Report, Response, add_costs
from rules.core.situation import Situation
from rules.fifth import costs, regaining, variants
from rules.fifth.actions import Befall
from rules.fifth.activity import Activity
from rules.fifth.features import activities, marks, standing
from rules.fifth.features import facts as known
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Active, AllysMoment, Feature
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.notation import effects, sense
from rules.fifth.notation.amounts import Signed
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet

UNNAMED = "a feature"  # Players read this in place of the name of an enemy's.
_OUTSIDE_A_FIGHT = (Moment.FAIL_SAVE, Moment.FAIL_CHECK)  # Allies can answer only these there.


class Party(NamedTuple):
    """Someone whose rules are in question, and their place in the action."""

    sheet: FifthSheet
    role: Literal["target", "actor", "ally"] = "target"
    id: int = 0
    helps: int = 0  # An ally helps the character with this id.


class Candidate(NamedTuple):
    party: Party
    active: Active


@dataclass(frozen=True)
class Chance:
    """A rule that holds now, and that can be paid for. It fires only if `take` is called."""

    party: Party
    feature: Feature
    rule: Rule
    facts: Facts
    costs: Costs
    key: str
    is_chosen: bool  # It was named beforehand, or has been given as an answer.
    tells_result: bool  # That it holds says something of an enemy that players may not know yet.

    @property
    def is_wanted(self) -> bool:
        return self.is_chosen or not self.rule.is_optional

    @property
    def is_secret(self) -> bool:
        return standing.is_secret(self.feature, self.party.sheet)

    @property
    def public_name(self) -> str:
        return UNNAMED if self.is_secret else self.feature.name

    def worked(self, amount: Signed) -> Worked:
        return worked(amount, self.party.sheet, self.facts)

    def on_another(self) -> Activity | None:
        return activities.on_another(self.rule, self.party.sheet, self.facts)


def key(situation: Situation, purpose: str, name: str) -> str:
    """Answers are stored under this, so its wording must not change."""
    return f"{situation.own_dice.scope}{purpose}: {name}"


def is_taken(situation: Situation, purpose: str, name: str) -> bool:
    return bool(situation.target.responses) and key(situation, purpose, name) in situation.target.responses


def of_enemies(character: int, moment: Moment, situation: Situation) -> list[Candidate]:
    """The rules with which a character's enemies could step in. A hidden enemy's would give it away."""
    found = []
    for id_, sheet, is_hidden in situation.around.enemies_of(character):
        if isinstance(sheet, FifthSheet) and not is_hidden and sheet.rules_at(moment) and sheet.hp:
            found += own(Party(sheet, "ally", id_), moment)
    return found


def actor_in(situation: Situation) -> Party | None:
    return Party(situation.actor, "actor", situation.by.id) if isinstance(situation.actor, FifthSheet) else None


def own(party: Party, moment: Moment, only: Callable[[Rule], bool] = lambda _: True) -> list[Candidate]:
    return [Candidate(party, active) for active in party.sheet.rules_at(moment) if only(active.rule)]


def with_allies(party: Party, moment: Moment, situation: Situation) -> list[Candidate]:
    """A character's own rules for a moment, and then those with which their allies could step in."""
    found = own(party, moment)
    if not situation.target.in_fight and moment not in _OUTSIDE_A_FIGHT:
        return found
    helped = party.id or situation.target.id
    for id_, sheet, _ in situation.around.allies_of(helped):
        if isinstance(sheet, FifthSheet):
            ally = Party(sheet, "ally", id_, helped)
            # Whoever has an aura of their own gains nothing from another of the same name.
            rules = [
                one for one in sheet.rules_at(AllysMoment(moment)) if not (sheet.incapacity and _is_paid(one.rule))
            ]
            found += [
                Candidate(ally, one) for one in rules if _is_paid(one.rule) or not party.sheet.feature(one.feature.name)
            ]
    return found


def _is_paid(rule: Rule) -> bool:
    return rule.is_reaction or bool(rule.once_a) or rule.has(effects.Cost)


def spends(rule: Rule) -> bool:
    """Whether a rule uses up something that does not come back with the next turn."""
    return rule.has(effects.Cost) or rule.once_a in ("rest", "day")


def spent_by(party: Party, situation: Situation, report: Report) -> Costs:
    """What someone owes so far for this entry, and has not yet paid from their sheet."""
    spent: Costs = dict(report.costs) if party.role == "target" else {}
    reports = [report] if party.role == "target" else [*situation.targets.earlier, *situation.targets.by_others, report]
    for one in reports:
        for character, action in one.consequences:
            if character == party.id and isinstance(action, Befall) and action.is_own:
                add_costs(spent, action.costs)
    if party.role == "actor":
        for one in (*situation.targets.earlier, report):
            add_costs(spent, one.for_actor.costs)
    return spent


def named_mark(feature: str) -> str:
    return costs.of_mark(marks.in_one_action(feature))


def chances(
    candidates: Sequence[Candidate],
    facts: Facts,
    purpose: str,
    situation: Situation,
    report: Report,
    named: Mapping[str, int] | None = None,
) -> Iterator[Chance]:
    """Each of these rules that holds and can be paid for, given those before it that the caller has taken.

    `named` has the features that were chosen beforehand, each with the level of the slot for it, or 0.
    """
    room = _Room()
    sources: dict[str, Feature] = {}
    for party, active in candidates:
        feature, rule = active
        assert rule.trigger
        own_facts = replace(facts, modifier=None, is_own_turn=False) if party.role == "ally" else facts
        is_its_kind = not rule.trigger.tags or not facts.tags.isdisjoint(rule.trigger.tags)
        if not is_its_kind or not known.hold(active, party.sheet, own_facts):
            continue
        if regaining.is_needless(active, party.sheet):
            continue
        spent = spent_by(party, situation, report)
        # Of several attacks, only the first gets what was named and has a cost.
        is_named = feature.name in (named or ()) and not (spends(rule) and named_mark(feature.name) in spent)
        slot = named[feature.name] if named and is_named else 0
        try:
            price = costs.price(active, party.sheet, spent, situation.around, slot, facts.slot)
        except Unable:
            continue
        own_purpose = f"{purpose} by {party.id}" if party.role == "ally" else purpose
        chance = Chance(
            party,
            feature,
            rule,
            facts_of_use(own_facts, active, party.sheet, price.slot),
            price.costs | ({named_mark(feature.name): 1} if feature.name in (named or ()) else {}),
            key(situation, own_purpose, feature.name),
            is_named or is_taken(situation, own_purpose, feature.name),
            _tells_result(party, rule, facts),
        )
        # Two things of one name do not add up.
        if sources.get(feature.name, feature) is not feature:
            continue
        if chance.is_wanted and not room.has_room_for(chance):
            note(party, feature, "it is left out, since one moment has room for no more rules", report)
            continue
        if chance.is_wanted:
            sources[feature.name] = feature
        yield chance


def facts_of_use(facts: Facts, active: Active, sheet: FifthSheet, slot: int) -> Facts:
    if active.rule.has(effects.OnAnother, effects.Counter):
        facts = replace(facts, casting=variants.casting_numbers(sheet, active))
    counter = names.among(sheet.counters, active.feature.name)
    if not (slot or counter):
        return facts
    return replace(facts, slot=slot or facts.slot, times_used=counter.max - counter.left if counter else 0)


def can_still_pay(chance: Chance, situation: Situation, report: Report) -> bool:
    """Whether a chance that was passed over could be paid for, after those that have been taken since."""
    try:
        spent = spent_by(chance.party, situation, report)
        costs.price(Active(chance.feature, chance.rule), chance.party.sheet, spent, situation.around)
    except Unable:
        return False
    return True


def _tells_result(party: Party, rule: Rule, facts: Facts) -> bool:
    is_about_an_enemy = party.role == "actor" and not party.sheet.npc and facts.other is not None and facts.other.npc
    return is_about_an_enemy and (rule.moment == Moment.FELL or known.ask_what_the_other_is(rule))


class _Room:
    """Every server shares one event loop, so there is a limit to what one moment sets off."""

    def __init__(self) -> None:
        self._rules = limits.RULES_AT_A_MOMENT
        self._dice = limits.DICE_AT_A_MOMENT
        self._saves = limits.SAVES_AT_A_MOMENT

    def has_room_for(self, chance: Chance) -> bool:
        dice = sum(len(chance.worked(amount).dice) for amount in sense.amounts_in(chance.rule))
        saves = chance.rule.has(effects.ForceSave, effects.SaveToStayAt, effects.RollAgain)
        if not self._rules or dice > self._dice or saves > self._saves:
            return False
        self._rules, self._dice, self._saves = self._rules - 1, self._dice - dice, self._saves - saves
        return True


def take(chance: Chance, situation: Situation, report: Report, *, with_own_effects: bool = True) -> None:
    """Have a rule's bearer pay for it, and have whatever it does to them follow the action."""
    party, rule = chance.party, chance.rule
    owed = dict(chance.costs)
    if party.role == "target":
        add_costs(report.costs, owed)
        owed = {}
    elif party.role == "actor" and not chance.tells_result:
        add_costs(report.for_actor.costs, owed)
        owed = {}
    for regained in rule.all(effects.RegainUses):
        counter = costs.of_counter(regained.counter or chance.feature.name)
        count = chance.worked(regained.amount).amount().roll(situation.own_dice.within(counter), "uses").total
        add_costs(owed, {counter: -max(count, 0)})
    for lost in rule.all(effects.LoseTemporary):
        if not lost.at_most or party.sheet.temp_hp <= chance.worked(lost.at_most).highest:
            owed[costs.TEMPORARY_HP] = 1
    activity = None
    if with_own_effects:
        activity = activities.on_bearer(rule, party.sheet, chance.facts, in_fight=situation.target.in_fight)
    reminders = (*_rolled_odds(chance, situation), *(one.text for one in rule.all(effects.Remind)))
    slots = regaining.slots_back(rule, party.sheet, chance.facts)
    if owed or activity or reminders or slots:
        befall = Befall(
            cause=chance.feature.name,
            is_secret=chance.is_secret,
            once_real=chance.tells_result,
            costs=owed,
            activity=activity,
            slots=slots,
            reminders=reminders,
        )
        report.consequences.append(Consequence(party.id, befall))


def _rolled_odds(chance: Chance, situation: Situation) -> Iterator[str]:
    for place, odds in enumerate(chance.rule.all(effects.Odds)):
        face = situation.own_dice.die(f"{chance.feature.name} odds {place}", 100)
        percent = chance.worked(odds.percent).number
        yield f"d100 ({face}) against {percent}: {odds.text if face <= percent else 'nothing happens'}"


def strike_back(chance: Chance, situation: Situation, report: Report) -> None:
    """Have whatever a rule of the target's does to the attacker follow the action."""
    victim = situation.by.id
    if any(harm.to_source for harm in chance.rule.all(effects.Harm)):
        victim = next((one.source for one in chance.party.sheet.conditions if one.name == chance.feature.name), 0)
    if (activity := chance.on_another()) and victim:
        befall = Befall(
            cause=chance.feature.name,
            is_secret=chance.is_secret,
            is_own=False,
            source=situation.target.id,
            once_real=chance.party.sheet.npc,
            activity=activity,
        )
        report.consequences.append(Consequence(victim, befall))


def note(party: Party, feature: Feature, text: str, report: Report, *, once_real: bool = False) -> None:
    """Say something of a feature to whoever runs its bearer."""
    is_secret = standing.is_secret(feature, party.sheet)
    befall = Befall(cause=feature.name, is_secret=is_secret, once_real=once_real, reminders=(text,))
    if (
        Consequence(party.id, befall) not in report.consequences
        and len(report.consequences) < 2 * limits.RULES_AT_A_MOMENT
    ):
        report.consequences.append(Consequence(party.id, befall))


def offer(chance: Chance, report: Report) -> None:
    if len(report.responses) >= limits.ANSWERS or any(response.key == chance.key for response in report.responses):
        return
    party, rule = chance.party, chance.rule
    is_an_attackers = rule.moment in (Moment.HIT, Moment.MISS) or (
        rule.moment == Moment.FAIL_D20 and known.ATTACK in chance.facts.tags
    )
    response = Response(
        key=chance.key,
        name=chance.feature.name,
        by=party.id,
        harms=is_an_attackers or activities.touches_another(rule),
        lasts=rule.has(effects.AddToArmor) and rule.has(effects.Become),
        tells_result=chance.tells_result,
        about=party.helps,
        is_free=bool(party.helps) and not _is_paid(rule),
        is_reaction=rule.is_reaction,
    )
    report.responses += (response,)


def fire(found: Iterable[Chance], situation: Situation, report: Report) -> list[Chance]:
    """Take each chance that is wanted, and offer the rest. Return those that were taken."""
    taken = []
    for chance in found:
        if chance.is_wanted:
            take(chance, situation, report)
            taken.append(chance)
        else:
            offer(chance, report)
    return taken


def tell_of(chance: Chance, report: Report) -> None:
    """Say that someone has answered a blow."""
    who = chance.party.sheet.name
    text, for_players = f"{who} uses {chance.feature.name}.", f"{who} uses {chance.public_name}."
    if chance.party.role == "target":
        report.confide(text, for_players)
    else:
        report.confide(for_players, for_players)
