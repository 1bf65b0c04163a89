"""The d20 of an attack, against the target's AC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test, Modifier, Throw
from rules.core.rolling.dice import Dice, real_face
from rules.core.situation import Situation
from rules.fifth import decoys, guarding, moments, responses, saves
from rules.fifth.activity import Aim, AttackRoll, Blow
from rules.fifth.features import standing
from rules.fifth.hitting import Doer
from rules.fifth.moments import Chance
from rules.fifth.notation import effects
from rules.fifth.notation.standing import HitsAreCritical, NoCriticalHits
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import AnyFifthSheet


@dataclass(frozen=True)
class Rolled(Generic[AnyFifthSheet]):
    text: str
    blow: Blow | None  # This is None for a miss.
    modifiers: list[Modifier]
    target: AnyFifthSheet  # They may have lost a decoy.


def roll(
    attack: AttackRoll, doer: Doer, sheet: AnyFifthSheet, situation: Situation, report: Report, aim: Aim
) -> Rolled[AnyFifthSheet]:
    return _Attempt(attack, doer, sheet, situation, report, aim).roll()


class _Attempt(Generic[AnyFifthSheet]):
    def __init__(
        self, attack: AttackRoll, doer: Doer, sheet: AnyFifthSheet, situation: Situation, report: Report, aim: Aim
    ) -> None:
        self._doer, self._sheet, self._situation, self._report = doer, sheet, situation, report
        self._target = target = saves.as_when_rolled(sheet, situation)
        attacker, facts = doer.party.sheet, doer.facts_for_target
        own = attacker.modifiers(D20Test.ATTACK, doer.facts)
        ignored = [cause for modifier in own for cause in modifier.ignores]
        cover = [one for one in target.modifiers(D20Test.ARMOR_CLASS, facts) if one.cause not in ignored]
        modifiers = [
            *own,
            *target.modifiers(D20Test.ATTACKED_CLOSE if aim.close else D20Test.ATTACKED, facts),
            *(replace(shelter, bonus=0) for shelter in cover),  # Cover is named with the roll, but counts for the AC.
        ]
        self._modifiers = [
            *modifiers,
            *(one for one in doer.before_the_roll() if not (one.edge and one in modifiers)),
            *aim.modifiers,
        ]
        self._has_cover = bool(cover)
        self._armor = target.armor_against(facts) + sum(shelter.bonus for shelter in cover)
        self._armor += sheet.armor_gained_since(target)
        self._hits_on_a_tie = attacker.hits_on_a_tie(situation.house)
        self._real_face = None if aim.real_die is None else real_face(aim.real_die, 20)
        crit_from = standing.lowest_critical(attack.crit_from, attacker, doer.facts)
        self._attack = attack if crit_from == attack.crit_from else attack.but(crit_from=crit_from)

    def roll(self) -> Rolled[AnyFifthSheet]:
        throw = self._noted(self._thrown())
        if self._attack.is_fumble(throw) and self._doer.ignores_a_fumble():
            self._attack = self._attack.without_fumbles()
            self._report.tell("The misfire is ignored.")
        if self._blow(throw, self._armor) and self._real_face is None:
            throw = self._noted(self._after_hindrances(throw))
        if self._situation.by.id and not self._blow(throw, self._armor):
            throw = self._noted(self._remedied(throw))
        text, blow = self._outcome(throw)
        self._doer.note_the_roll(d20.net_edge(self._modifiers), throw.face, blow)
        return Rolled(throw.text + throw.open_causes + text, blow, self._modifiers, self._sheet)

    def _noted(self, throw: Throw) -> Throw:
        self._doer.note_the_roll(d20.net_edge(self._modifiers), throw.face, self._blow(throw, self._armor))
        return throw

    def _outcome(self, throw: Throw) -> tuple[str, Blow | None]:
        """The words that follow the roll, and the blow if it has hit."""
        if self._attack.is_fumble(throw) and not throw.sure:
            return self._attack.fumble(self._situation.dice, self._report), None
        if self._goes_to_a_decoy(throw):
            return ": a miss", None
        halving = self._parry(throw) if self._blow(throw, self._armor) else None
        with_cover = " with cover" if self._has_cover else ""
        tie = "; a tie misses" if throw.total == self._armor and not self._hits_on_a_tie else ""
        self._report.confide(f"Against AC {self._armor}{with_cover}{tie}.", standing=True)
        blow = self._blow(throw, self._armor)
        if not blow:
            return ": a miss", None
        if halving:
            is_unseen = halving.party.sheet.npc and not halving.is_chosen
            blow = replace(blow, halved=not is_unseen, halved_in_secret=is_unseen)
        return "", self._as_the_target_takes_it(replace(blow, edge=d20.net_edge(self._modifiers)))

    def _goes_to_a_decoy(self, throw: Throw) -> bool:
        for chance in self._defences(effects.Decoy):
            name, by_a_d20 = chance.feature.name, chance.rule.all(effects.Decoy)[0].by_a_d20
            if (
                chance.party.role != "target"
                or not chance.is_wanted
                or not (by_a_d20 or self._blow(throw, self._armor))
            ):
                continue
            guarding.take(chance, self._situation, self._report)
            if decoys.draw_the_attack(self._sheet, name, self._situation.own_dice, self._report, by_a_d20=by_a_d20):
                if not by_a_d20 or self._blow(throw, decoys.BASE_AC + self._sheet.ability_modifier("dex")):
                    self._sheet = decoys.with_one_fewer(self._sheet, name, self._report)
                return True
        return False

    def _thrown(self) -> Throw:
        return d20.roll(self._situation.dice, "attack", self._attack.bonus, self._modifiers, self._real_face)

    def _blow(self, throw: Throw, armor: int) -> Blow | None:
        attack = self._attack
        reaches = attack.always_hits(throw) or throw.total >= self._needs(armor)
        if not (throw.sure or (reaches and not attack.is_fumble(throw))):
            return None
        return attack.blow(throw, throw.total - armor, made_critical=self._doer.makes_it_critical)

    def _needs(self, armor: int) -> int:
        return armor if self._hits_on_a_tie else armor + 1

    def _remedied(self, throw: Throw) -> Throw:
        def again(dice: Dice, also: Sequence[Modifier]) -> Throw:
            return d20.roll(dice, "attack", self._attack.bonus, [*self._modifiers, *also])

        failure = responses.Failure(
            Moment.MISS,
            "attack",
            throw,
            self._needs(self._armor),
            self._doer.facts,
            knows_needs=self._doer.party.sheet.npc or not self._target.npc,
            is_public=True,
            is_fumble=self._attack.is_fumble,
        )
        return responses.remedied(self._doer.party, failure, again, self._situation, self._report)

    def _defences(self, *kinds: type) -> Iterator[Chance]:
        return guarding.against_a_hit(self._sheet, kinds, self._doer.facts_for_target, self._situation, self._report)

    def _after_hindrances(self, throw: Throw) -> Throw:
        """The throw after any rule that gives it disadvantage once it is known to hit. Its first die stays."""
        for chance in self._defences(effects.GainEdge):
            edges = [standing.EDGES[effect.edge] for effect in chance.rule.all(effects.GainEdge)]
            more = [Modifier(chance.feature.name, edge=edge, secret=chance.is_secret) for edge in edges]
            changes_it = d20.net_edge([*self._modifiers, *more]) != d20.net_edge(self._modifiers)
            if chance.is_chosen or (chance.is_wanted and changes_it):
                guarding.take(chance, self._situation, self._report)
                self._modifiers += more
                throw = self._thrown()
            elif changes_it:
                moments.offer(chance, self._report)
        return throw

    def _parry(self, throw: Throw) -> Chance | None:
        """Fire the rules that add to the AC or halve the damage. Return the one that halves it, if any does."""
        halving = None
        untried = []
        for chance in self._defences(effects.AddToArmor, effects.Halve):
            if chance.is_chosen or (chance.is_wanted and self._could_help(chance, throw)):
                guarding.take(chance, self._situation, self._report)
                self._armor += self._rolled_armor(chance)
                if chance.rule.has(effects.Halve):
                    halving = halving or chance
                if not (chance.rule.is_optional or chance.rule.is_reaction):
                    does = "halves the damage" if chance.rule.has(effects.Halve) else "adds to the AC"
                    self._report.confide(f"{chance.feature.name} {does}.")
            elif not chance.is_wanted:
                untried.append(chance)
        for chance in untried:
            if self._could_help(chance, throw) and moments.can_still_pay(chance, self._situation, self._report):
                moments.offer(chance, self._report)
        return halving

    def _could_help(self, chance: Chance, throw: Throw) -> bool:
        blow = self._blow(throw, self._armor)
        most = sum(chance.worked(effect.amount).highest for effect in chance.rule.all(effects.AddToArmor))
        return bool(blow) and (chance.rule.has(effects.Halve) or self._blow(throw, self._armor + most) != blow)

    def _rolled_armor(self, chance: Chance) -> int:
        total = 0
        for place, effect in enumerate(chance.rule.all(effects.AddToArmor)):
            added = chance.worked(effect.amount)
            rolled = added.amount().roll(self._situation.own_dice, f"{chance.key} {place}", floor=False)
            if added.dice:
                self._report.confide(f"Added to the AC: {rolled.text}.")
            total += rolled.total
        return total

    def _as_the_target_takes_it(self, blow: Blow) -> Blow:
        for feature, _ in standing.that_hold(NoCriticalHits, self._target, self._doer.facts_for_target):
            if blow.crit:
                cause = moments.UNNAMED if standing.is_secret(feature, self._target) else feature.name
                self._report.tell(f"The hit is not critical ({cause}).")
            return replace(blow, crit=False, doubled=False, sets=blow.hits)
        for feature, _ in standing.that_hold(HitsAreCritical, self._target, self._doer.facts_for_target):
            if not blow.crit:
                cause = moments.UNNAMED if standing.is_secret(feature, self._target) else feature.name
                self._report.tell(f"The hit is critical ({cause}).")
                return replace(blow, crit=True, doubled=True)
        return blow
