"""What the rules of whoever acts add to an attack, to damage and to healing."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.core import limits
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import amount as amounts
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, Modifier
from rules.core.rolling.terms import Term
from rules.core.situation import Situation
from rules.core.wording import series
from rules.fifth import costs, moments
from rules.fifth.activity import Activity, Aim, Blow, Means
from rules.fifth.features import facts as known
from rules.fifth.features import standing
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.moments import Chance, Party
from rules.fifth.notation import effects
from rules.fifth.notation.standing import Number
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet

_MOST_NAMED = 8
_EDGE_TAGS = {ADVANTAGE: ["advantage"], DISADVANTAGE: ["disadvantage"]}

# Damage is added in this order. An entry with no `rules_version` stored its dice by their place in the sum.
_FROM_MARKS, _OWN_DICE, _OWN_NUMBERS, _NAMED, _ANSWERED = 0, 1, 2, 3, 3 + limits.EXTRAS + limits.FEATURES


@dataclass
class _Addition:
    place: int
    cause: str
    terms: tuple[Term, ...]
    is_named_on_card: bool = True
    is_secret: bool = False


@dataclass
class Additions:
    """All that has been added to one activity.

    Attributes:
        unseen: Damage that would tell players what the target is, by its cause.
        riders: What follows the hit or the miss, by its cause.
    """

    damage: list[_Addition] = field(default_factory=list)
    unseen: list[tuple[str, Amount]] = field(default_factory=list)
    riders: list[tuple[str, Activity]] = field(default_factory=list)
    one_more_die_against: tuple[str, ...] = ()
    other_causes: list[Chance] = field(default_factory=list)

    @property
    def public_names(self) -> list[str]:
        names = [one.cause for one in self._in_order() if one.is_named_on_card and not one.is_secret]
        names += [chance.feature.name for chance in self.other_causes if not chance.is_secret]
        names = list(dict.fromkeys(names))
        return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]

    @property
    def secret_names(self) -> list[str]:
        names = [one.cause for one in self.damage if one.is_secret]
        return names + [chance.feature.name for chance in self.other_causes if chance.is_secret]

    def _in_order(self) -> list[_Addition]:
        return sorted(self.damage, key=lambda addition: addition.place)

    def applied_to(self, activity: Activity) -> Activity:
        if not (self.damage and activity.damage):
            return activity
        more = Amount(terms=tuple(term for addition in self._in_order() for term in addition.terms))
        return activity.but(
            damage=activity.damage.added(more),
            damage_if=[other.but(damage=other.damage.added(more)) for other in activity.damage_if],
            one_more_die_against=self.one_more_die_against or activity.one_more_die_against,
        )


class Doer:
    """Whoever uses an activity on one target, with what is known of that so far."""

    def __init__(self, activity: Activity, target: FifthSheet, situation: Situation, report: Report, aim: Aim) -> None:
        """`target` is the sheet as it was when the dice were rolled."""
        sheet = situation.actor if isinstance(situation.actor, FifthSheet) else target
        if any(earlier.own_roll for earlier in situation.targets.earlier):
            sheet = sheet.after_attacking()
        self.party = Party(sheet, "actor", situation.by.id)
        self.additions = Additions()
        self._target = target
        self._situation, self._report, self._aim = situation, report, aim
        self._named = {name: aim.slots.get(name, 0) for name in aim.extras if name[0].isalpha()}
        self._chosen_first: list[Chance] = []
        self._has_damage = bool(activity.damage) and not aim.exact_damage
        self._damage_type = next(iter(activity.damage.types), "") if activity.damage else ""
        self._dice_left = limits.DICE_AT_A_MOMENT

        means = aim.means or Means(frozenset())
        tags = {*means.tags, *activity.qualities, *(activity.damage.types if activity.damage else ())}
        tags |= {known.ATTACK} if activity.attack else set()
        tags |= {known.CLOSE} if aim.close else set()
        self.facts = Facts(
            target, frozenset(tags), means.possible, means.modifier, means.slot, is_own_turn=situation.by.own_turn
        )

    @property
    def facts_for_target(self) -> Facts:
        return Facts(self.party.sheet, self.facts.tags, is_own_turn=self._situation.target.own_turn)

    def before_the_roll(self) -> list[Modifier]:
        """Fire the rules that come before an attack roll, and return what they do to it."""
        found = self._chances(moments.own(self.party, Moment.ATTACK))
        modifiers = []
        for chance in (chance for chance in found if chance.is_wanted):
            moments.take(chance, self._situation, self._report)
            self._chosen_first.append(chance)
            name, secret = chance.feature.name, chance.is_secret
            for edge in chance.rule.all(effects.GainEdge):
                modifiers.append(Modifier(name, edge=standing.EDGES[edge.edge], secret=secret))
            for added in chance.rule.all(effects.AddToRoll):
                dice, number = chance.worked(added.amount)
                modifiers.append(Modifier(name, number, dice=dice, secret=secret))
        self._note_what_was_left_out(Moment.ATTACK)
        return modifiers

    @property
    def makes_it_critical(self) -> bool:
        return any(chance.rule.has(effects.MakeCritical) for chance in self._chosen_first)

    def on_hit(self, blow: Blow) -> None:
        self.facts = self.facts.with_tags(*_EDGE_TAGS.get(blow.edge, ()), *([known.CRITICAL] if blow.crit else ()))
        self._add_marks()
        self.add_standing_damage()
        found = self._chances(moments.own(self.party, Moment.HIT))
        # The GM's own figure for the damage leaves nothing to add.
        open_to_it = (chance for chance in found if chance.is_wanted or not self._aim.exact_damage)
        for chance in (*self._chosen_first, *moments.fire(open_to_it, self._situation, self._report)):
            self._add(chance)
        self._note_what_was_left_out(Moment.HIT)

    def on_miss(self) -> None:
        candidates = moments.own(self.party, Moment.MISS, lambda rule: not rule.has(effects.OnTheRoll))
        for chance in moments.fire(self._chances(candidates), self._situation, self._report):
            self._add(chance)

    def on_felling(self) -> None:
        candidates = moments.own(self.party, Moment.FELL)
        moments.fire(
            moments.chances(candidates, self.facts, "felling", self._situation, self._report),
            self._situation,
            self._report,
        )

    def tell_gm_of_secrets(self, modifiers: list[Modifier]) -> None:
        if secrets := dict.fromkeys([*(one.cause for one in modifiers if one.secret), *self.additions.secret_names]):
            self._report.whisper(f"With {series(list(secrets)[:_MOST_NAMED])}.")

    def _chances(self, candidates: list[moments.Candidate]) -> Iterator[Chance]:
        return moments.chances(candidates, self.facts, "attack", self._situation, self._report, self._named)

    def add_standing_damage(self) -> None:
        """Add the bonuses that always apply, and the dice that were typed."""
        if not self._has_damage:
            return
        sheet = self.party.sheet
        for (feature, rule), bonus in standing.bonuses(Number.DAMAGE, sheet, self.facts):
            is_unseen = self._target.npc and not sheet.npc and known.ask_what_the_other_is(rule)
            if self._has_room_for(feature, bonus):
                self._add_damage(feature, _OWN_DICE if bonus.dice else _OWN_NUMBERS, bonus, "", is_unseen=is_unseen)
        for place, extra in enumerate(self._aim.extras):
            if extra not in self._named:
                typed = amounts.read(extra, sheet.damage_types.resolve)
                cause = f"extra {extra}" if sheet.rules_version else ""
                terms = tuple(
                    term.but(type=term.type or typed.type, cause=cause and f"{cause} {index}")
                    for index, term in enumerate(typed.terms)
                )
                self.additions.damage.append(_Addition(_NAMED + place, extra, terms, is_named_on_card=False))

    def _add_marks(self) -> None:
        """Add the damage from conditions that the attacker keeps up on the target."""
        sheet = self.party.sheet
        for condition in self._target.conditions if self._has_damage else ():
            is_theirs = condition.cast == sheet.sustains if condition.cast else condition.source == self.party.id != 0
            for active in self._target.rules_of(condition).index.get(Moment.HIT_BY_SOURCE, ()) if is_theirs else ():
                if known.hold(active, self._target, self.facts_for_target):
                    for more in active.rule.all(effects.MoreDamage):
                        self._add_damage(active.feature, _FROM_MARKS, worked(more.amount, sheet), more.type)

    def _has_room_for(self, feature: Feature, bonus: Worked) -> bool:
        if len(bonus.dice) > self._dice_left or len(self.additions.damage) >= limits.RULES_AT_A_MOMENT:
            moments.note(self.party, feature, "it is left out, since one roll has room for no more", self._report)
            return False
        self._dice_left -= len(bonus.dice)
        return True

    def _add(self, chance: Chance) -> None:
        feature, rule = chance.feature, chance.rule
        for more in rule.all(effects.MoreDamage) if self._has_damage else ():
            bonus = chance.worked(more.amount)
            self._add_damage(feature, self._place_of(chance), bonus, more.type, is_unseen=chance.tells_result)
        for one_more in rule.all(effects.OneMoreDie) if self._has_damage else ():
            self._add_one_more_die(chance, one_more.against)
        if (rider := chance.on_another()) and not (rider.damage and self._aim.exact_damage):
            self.additions.riders.append((feature.name, self._with_own_type(rider)))
        if not chance.tells_result and (rider or rule.has(effects.MakeCritical)):
            self.additions.other_causes.append(chance)

    def _with_own_type(self, rider: Activity) -> Activity:
        """Damage with no type has the weapon's."""
        damage = (
            rider.damage.but(type=self._damage_type or None)
            if rider.damage and not rider.damage.types
            else rider.damage
        )
        return rider.but(damage=damage, qualities=[one for one in ("magical", "silvered") if one in self.facts.tags])

    def _place_of(self, chance: Chance) -> int:
        name = chance.feature.name
        if chance.facts.slot:
            return _ANSWERED + 1
        if name in self._named:
            return _NAMED + self._aim.extras.index(name)
        return _ANSWERED if chance.rule.is_optional else _OWN_DICE

    def _add_damage(self, feature: Feature, place: int, bonus: Worked, type_: str, *, is_unseen: bool = False) -> None:
        if not (bonus.dice or bonus.number):
            return
        sheet, additions = self.party.sheet, self.additions
        earlier = [one.cause for one in additions.damage] + [cause for cause, _ in additions.unseen]
        cause = f"{feature.name} {earlier.count(feature.name)}" if sheet.rules_version else ""
        if is_unseen:
            additions.unseen.append((feature.name, Amount(terms=bonus.terms(cause=cause), type=type_ or None)))
        else:
            is_secret = standing.is_secret(feature, sheet)
            additions.damage.append(_Addition(place, feature.name, bonus.terms(type_, cause), is_secret=is_secret))

    def _add_one_more_die(self, chance: Chance, against: tuple[str, ...]) -> None:
        if not self.party.sheet.rules_version:
            self.additions.one_more_die_against = against
            return
        dice = [
            (size, more.type)
            for more in chance.rule.all(effects.MoreDamage)
            for size in chance.worked(more.amount).dice
        ]
        if dice and self._target.build[1] in against:
            size, type_ = dice[-1]
            self._add_damage(chance.feature, 0, Worked((size,), 0), type_, is_unseen=True)

    def _note_what_was_left_out(self, moment: Moment) -> None:
        """Say why a feature that was named did nothing, once for the whole action."""
        if not self._named:
            return
        spent = moments.spent_by(self.party, self._situation, self._report)
        for active in reversed(self.party.sheet.rules_at(moment)):
            name = active.feature.name
            if name in self._named and active.rule.is_optional and moments.named_mark(name) not in spent:
                spent[moments.named_mark(name)] = self._report.for_actor.costs[moments.named_mark(name)] = 1
                is_unseen = self._target.npc and known.ask_what_the_other_is(active.rule)
                why = f"it is not used. {self._obstacle(active, spent)}"
                moments.note(self.party, active.feature, why, self._report, once_real=is_unseen)

    def _obstacle(self, active: Active, spent: dict[str, int]) -> str:
        if failing := known.first_to_fail(active, self.party.sheet, self.facts):
            return known.explained(failing)
        try:
            costs.price(active, self.party.sheet, spent, self._situation.around)
        except Unable as unable:
            return str(unable)
        return ""


def healing_bonuses(situation: Situation, target: FifthSheet, aim: Aim, name: str) -> list[tuple[str, Amount]]:
    """What the healer's rules add to healing that they give, each with the name that players may read."""
    healer = situation.actor
    if not isinstance(healer, FifthSheet) or not healer.rules_at(Number.HEALING):
        return []
    means = aim.means or Means(frozenset({known.name_tag(name)}))
    facts = replace(known.NO_FACTS, other=target, tags=means.tags, slot=means.slot)
    found = []
    dice_left = limits.DICE_AT_A_MOMENT
    for place, ((feature, _), bonus) in enumerate(standing.bonuses(Number.HEALING, healer, facts)):
        dice_left -= len(bonus.dice)
        if dice_left >= 0 and place < limits.RULES_AT_A_MOMENT and (bonus.dice or bonus.number):
            shown = moments.UNNAMED if standing.is_secret(feature, healer) else feature.name
            found.append((shown, Amount(terms=bonus.terms(cause=f"{feature.name} healing {place}"))))
    return found
