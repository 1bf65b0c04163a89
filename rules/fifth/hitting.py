"""What the rules of whoever acts add to an attack, a spell and its damage."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import limits
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import amount as amounts
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, Modifier
from rules.core.situation import Situation
from rules.core.wording import series
from rules.fifth import additions, costs, moments, variants
from rules.fifth.activity import Activity, Aim, Blow, Means
from rules.fifth.additions import AddedDamage, Additions, Cause
from rules.fifth.features import activities, dice, standing
from rules.fifth.features import facts as known
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.moments import Candidate, Chance, Party
from rules.fifth.notation import effects, provisos
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.standing import Bonus, DoubleDice, LeastTotal, MarkDice, Number, OnRolls
from rules.fifth.notation.words import Expiry, Moment
from rules.fifth.sheet import FifthSheet

_EDGE_TAGS = {ADVANTAGE: ["advantage"], DISADVANTAGE: ["disadvantage"]}


class Doer:
    """Whoever uses an activity on one target, with what is known of that so far."""

    def __init__(self, activity: Activity, target: FifthSheet, situation: Situation, report: Report, aim: Aim) -> None:
        """`target` is the sheet as it was when the dice were rolled."""
        sheet = situation.actor if isinstance(situation.actor, FifthSheet) else target
        if any(earlier.own_roll for earlier in situation.targets.earlier):
            sheet = sheet.without_what_expires(Expiry.ATTACK)
            if sheet.rules_version and any(one.until_it_acts for one in sheet.conditions):
                sheet = sheet.but(conditions=[one for one in sheet.conditions if not one.until_it_acts])
        self.party = Party(sheet, "actor", situation.by.id)
        self.additions = Additions()
        self.named = {name: aim.slots.get(name, 0) for name in aim.extras if name[0].isalpha()}
        self._target = target
        self._situation, self._report, self._aim = situation, report, aim
        self._chosen_first: list[Chance] = []
        self._with_riders: list[Chance] = []
        self._damage = None if aim.exact_damage else activity.damage
        self._damage_type = next(iter(activity.damage.types), "") if activity.damage else ""
        self._of_the_roll: set[str] = set()
        self._dice_left = limits.DICE_AT_A_MOMENT

        means = aim.means or Means(frozenset())
        tags = {*means.tags, *activity.qualities, *(activity.damage.types if activity.damage else ())}
        tags |= {known.ATTACK} if activity.attack else set()
        tags |= {known.CLOSE} if aim.close else set()
        if self.named:
            chosen_first = [one.feature.name for one in sheet.rules_at(Moment.ATTACK)]
            tags |= {known.name_tag(name) for name in chosen_first if name in self.named}
        self.facts = Facts(
            target,
            frozenset(tags),
            means.possible,
            means.modifier,
            means.slot,
            is_own_turn=situation.by.own_turn or not situation.by.in_fight,
            own_id=situation.by.id,
            other_id=situation.target.id,
        )

    @property
    def facts_for_target(self) -> Facts:
        own_turn = self._situation.target.own_turn
        return Facts(self.party.sheet, self.facts.tags, is_own_turn=own_turn, other_id=self.party.id)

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
                sizes, number = chance.worked(added.amount)
                modifiers.append(Modifier(name, number, dice=sizes, secret=secret))
            if chance.rule.has(effects.ForgoAdvantage):
                modifiers.append(Modifier(name, denies_advantage=True, secret=secret))
        self._note_what_was_left_out(Moment.ATTACK)
        return modifiers

    @property
    def makes_it_critical(self) -> bool:
        return any(chance.rule.has(effects.MakeCritical) for chance in self._chosen_first)

    def ignores_a_fumble(self) -> bool:
        found = self._chances(moments.own(self.party, Moment.FUMBLE))
        return any(one.rule.has(effects.IgnoreIt) for one in moments.fire(found, self._situation, self._report))

    def note_the_roll(self, edge: int, face: int, blow: Blow | None) -> None:
        """Let rules ask about the d20 as it now stands, which an answer may yet change."""
        of_the_roll = {
            *_EDGE_TAGS.get(edge, ()),
            known.face_tag(face),
            *([known.CRITICAL] if blow and blow.crit else []),
        }
        self.facts = replace(self.facts, tags=self.facts.tags - self._of_the_roll | of_the_roll)
        self._of_the_roll = of_the_roll

    def on_hit(self) -> None:
        self._add_marks()
        self.add_standing_damage()
        candidates = moments.own(self.party, Moment.HIT)
        if taken := self._fire_on_hit(candidates):
            # A rule can be "with" another feature, which is known only once that has fired.
            before = self.facts
            self.facts = before.with_tags(*(known.name_tag(chance.feature.name) for chance in taken))
            self._fire_on_hit([one for one in candidates if not known.hold(one.active, self.party.sheet, before)])
        self._note_what_was_left_out(Moment.HIT)

    def _fire_on_hit(self, candidates: list[Candidate]) -> list[Chance]:
        # The GM's own figure for the damage leaves nothing to add.
        found = (chance for chance in self._chances(candidates) if chance.is_wanted or not self._aim.exact_damage)
        taken: list[Chance] = []
        open_ = []
        for chance in found:
            if not chance.is_wanted:
                open_.append(chance)
            elif self._fits_beside(chance, taken):
                taken += moments.fire([chance], self._situation, self._report)
                self.add(chance)
        for chance in open_:
            if self._fits_beside(chance, taken) and all(one.feature is not chance.feature for one in taken):
                moments.offer(chance, self._report)
        return taken

    def _fits_beside(self, chance: Chance, taken: list[Chance]) -> bool:
        has_dice = all(self.additions.dice_of(one.feature) >= one.count for one in chance.rule.all(effects.Forgo))
        return has_dice and standing.has_room_beside(chance.feature, [one.feature for one in taken], self.party.sheet)

    def on_miss(self) -> None:
        candidates = moments.own(self.party, Moment.MISS, lambda rule: not rule.has(effects.OnTheRoll))
        for chance in moments.fire(self._chances(candidates), self._situation, self._report):
            self.add(chance)

    def on_felling(self) -> None:
        found = moments.chances(
            moments.own(self.party, Moment.FELL), self.facts, "felling", self._situation, self._report
        )
        moments.fire(found, self._situation, self._report)

    def tell_gm_of_secrets(self, modifiers: list[Modifier]) -> None:
        if secrets := dict.fromkeys([*(one.cause for one in modifiers if one.secret), *self.additions.secret_names]):
            self._report.whisper(f"With {series(list(secrets)[: additions.MOST_NAMED])}.")

    def _chances(self, candidates: list[Candidate]) -> Iterator[Chance]:
        return moments.chances(candidates, self.facts, "attack", self._situation, self._report, self.named)

    def add_standing_damage(self) -> None:
        """Add what always applies, the dice that were typed, and whatever was chosen before the roll."""
        if self._damage:
            sheet = self.party.sheet
            for active, effect in standing.on_roll(Number.DAMAGE, sheet, self.facts.with_tags(known.FAILED_SAVE)):
                self._add_standing(active, effect, self._damage)
            self._add_typed_dice()
        for chance in self._chosen_first:
            self.add(chance)

    def _add_standing(self, active: Active, effect: OnRolls, own_damage: Amount) -> None:
        feature, rule = active
        sheet = self.party.sheet
        bonus = worked(effect.amount, sheet, self.facts) if isinstance(effect, Bonus) else Worked((), 0)
        if not self._has_room_for(feature, bonus):
            return
        if any(isinstance(fact, provisos.TargetFails) for fact in rule.facts):
            cause = f"{feature.name} {self.additions.times_added_by(feature.name)}"
            more = (
                dice.only_dice(own_damage, cause)
                if isinstance(effect, DoubleDice)
                else Amount(terms=bonus.terms(cause=cause))
            )
            self.additions.on_failure += [(feature.name, more)] if more else []
        elif isinstance(effect, Bonus):
            place = additions.OWN_DICE if bonus.dice else additions.OWN_NUMBERS
            is_unseen = self._target.npc and not sheet.npc and known.ask_what_the_other_is(rule)
            self._add_damage(feature, place, bonus, "", is_unseen=is_unseen)
        elif isinstance(effect, LeastTotal):
            least = worked(effect.amount, sheet, self.facts).number
            self.additions.least_damage = max(self.additions.least_damage, least)
        else:
            self._change_dice(feature, effect)

    def _add_typed_dice(self) -> None:
        sheet = self.party.sheet
        for place, extra in enumerate(self._aim.extras):
            if extra not in self.named:
                typed = amounts.read(extra, sheet.damage_types.resolve)
                cause = f"extra {extra}" if sheet.rules_version else ""
                terms = tuple(
                    term.but(type=term.type or typed.type, cause=cause and f"{cause} {index}")
                    for index, term in enumerate(typed.terms)
                )
                added = AddedDamage(additions.NAMED + place, Cause(extra), terms, is_named_on_card=False)
                self.additions.damage.append(added)

    def _add_marks(self) -> None:
        """Add the damage from conditions that the attacker keeps up on the target."""
        sheet = self.party.sheet
        for condition in self._target.conditions if self._damage else ():
            is_theirs = condition.cast == sheet.sustains if condition.cast else condition.source == self.party.id != 0
            for active in self._target.rules_of(condition).index.get(Moment.HIT_BY_SOURCE, ()) if is_theirs else ():
                if known.hold(active, self._target, self.facts_for_target):
                    for more in active.rule.all(effects.MoreDamage):
                        bonus = self._own_dice_for(condition.name) or worked(more.amount, sheet)
                        self._add_damage(active.feature, additions.FROM_MARKS, bonus, more.type)

    def _own_dice_for(self, mark: str) -> Worked | None:
        own = [effect.dice for _, effect in standing.that_hold(MarkDice, self.party.sheet) if effect.condition == mark]
        return Worked((own[0].sides,) * own[0].number, 0) if own else None

    def _has_room_for(self, feature: Feature, bonus: Worked) -> bool:
        so_far = len(self.additions.damage) + len(self.additions.dice_changes) + len(self.additions.on_failure)
        if len(bonus.dice) > self._dice_left or so_far >= limits.RULES_AT_A_MOMENT:
            moments.note(self.party, feature, "it is left out, since one roll has room for no more", self._report)
            return False
        self._dice_left -= len(bonus.dice)
        return True

    def add(self, chance: Chance) -> None:
        """Add what a rule that has been taken does to the damage, and to the target after that."""
        rule = chance.rule
        if self._damage:
            self._add_to_damage(chance, self._damage)
        if activities.touches_another(rule):
            self._with_riders.append(chance)
        if not chance.tells_result and (activities.touches_another(rule) or rule.has(effects.MakeCritical)):
            self.additions.other_causes.append(self._cause(chance.feature))

    def _add_to_damage(self, chance: Chance, own_damage: Amount) -> None:
        feature, rule = chance.feature, chance.rule
        place = self._place_of(chance)
        # Dice that only a critical hit brings are not doubled by it.
        once = any(isinstance(fact, provisos.IsCritical | provisos.FaceIs) and not fact.negated for fact in rule.facts)
        for effect in rule.effects:
            match effect:
                case effects.MoreDamage(amount=amount, type=type_):
                    bonus = chance.worked(amount)
                    self._add_damage(feature, place, bonus, type_, is_unseen=chance.tells_result, never_doubled=once)
                case effects.MoreWeaponDice(count=count) if sides := own_damage.terms[0].sides:
                    self._add_damage(feature, place, Worked((sides,) * count, 0), "", never_doubled=once)
                case effects.OneMoreDie(against=against):
                    self._add_one_more_die(chance, against)
                case effects.Forgo(count=count, feature=other):
                    self.additions.forgo(other, count)
                case effects.RerollLowest(count=how_many):
                    self._change_dice(feature, effect, chance.worked(how_many).number)
                case effects.OnDamageDice():
                    self._change_dice(feature, effect)

    def _change_dice(self, feature: Feature, effect: Phrase, count: int = 0) -> None:
        if self._damage and (self._damage.dice or isinstance(effect, effects.ChangeType)):
            self.additions.dice_changes.append((effect, count))
            self.additions.other_causes.append(self._cause(feature))

    def _cause(self, feature: Feature) -> Cause:
        return Cause(feature.name, standing.is_secret(feature, self.party.sheet))

    @property
    def has_riders(self) -> bool:
        """Whether players can see that a rule does something to the target, even if the attack has missed."""
        return any(not chance.tells_result for chance in self._with_riders)

    def riders(self, dealt: int) -> Iterator[tuple[str, Activity]]:
        """What follows the hit or the miss, each with the name of its cause."""
        for chance in self._with_riders:
            rider = replace(chance, facts=replace(chance.facts, damage=dealt)).on_another()
            if rider and chance.rule.has(effects.SpellTakesHold):
                spell = chance.rule.all(effects.CastSpell)[0].spell
                rider = rider.but(conditions=variants.conditions_of_spell(self.party.sheet, spell, chance.facts.slot))
            if rider and not (rider.damage and self._aim.exact_damage):
                yield chance.feature.name, self._with_own_type(rider)

    def _with_own_type(self, rider: Activity) -> Activity:
        """Damage with no type has the weapon's."""
        damage = rider.damage
        if damage and not damage.types:
            damage = damage.but(type=self._damage_type or None)
        return rider.but(damage=damage, qualities=[one for one in ("magical", "silvered") if one in self.facts.tags])

    def _place_of(self, chance: Chance) -> int:
        name = chance.feature.name
        if chance.facts.slot:
            return additions.ANSWERED + 1
        if name in self.named:
            return additions.NAMED + self._aim.extras.index(name)
        return additions.ANSWERED if chance.rule.is_optional else additions.OWN_DICE

    def _add_damage(
        self,
        feature: Feature,
        place: int,
        bonus: Worked,
        type_: str,
        *,
        is_unseen: bool = False,
        never_doubled: bool = False,
    ) -> None:
        if not (bonus.dice or bonus.number):
            return
        earlier = self.additions.times_added_by(feature.name)
        cause = f"{feature.name} {earlier}" if self.party.sheet.rules_version else ""
        terms = bonus.terms("" if is_unseen else type_, cause)
        terms = tuple(term.but(never_doubled=True) for term in terms) if never_doubled else terms
        if is_unseen:
            self.additions.unseen.append((feature.name, Amount(terms=terms, type=type_ or None)))
        else:
            self.additions.damage.append(AddedDamage(place, self._cause(feature), terms))

    def _add_one_more_die(self, chance: Chance, against: tuple[str, ...]) -> None:
        if not self.party.sheet.rules_version:
            self.additions.one_more_die_against = against
            return
        added = chance.rule.all(effects.MoreDamage)
        sizes = [(size, more.type) for more in added for size in chance.worked(more.amount).dice]
        if sizes and self._target.build[1] in against:
            size, type_ = sizes[-1]
            self._add_damage(chance.feature, 0, Worked((size,), 0), type_, is_unseen=True)

    def _note_what_was_left_out(self, moment: Moment) -> None:
        """Say why a feature that was named did nothing, once for the whole action."""
        if not self.named:
            return
        spent = moments.spent_by(self.party, self._situation, self._report)
        for active in reversed(self.party.sheet.rules_at(moment)):
            name = active.feature.name
            if name in self.named and active.rule.is_optional and moments.named_mark(name) not in spent:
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
