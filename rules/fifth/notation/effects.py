"""What a rule can do at its moment. Each effect lists the moments at which it means something."""

from dataclasses import dataclass
from typing import ClassVar

from rules.core.rolling.d20 import Ability
from rules.fifth.notation.amounts import Signed, SomeDice, Sum
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.words import Moment, Until, Who

ANY_MOMENT = frozenset(Moment)
FAILURES = frozenset({Moment.MISS, Moment.FAIL_SAVE, Moment.FAIL_CHECK, Moment.FAIL_D20})
WITH_A_TARGET = frozenset({Moment.ACTION, Moment.HIT, Moment.MISS, Moment.ENEMYS_TURN_STARTS})
WITH_AN_ATTACKER = frozenset({Moment.AM_HIT, Moment.AM_MISSED, Moment.TAKE_DAMAGE})
WITH_ANOTHER = WITH_A_TARGET | WITH_AN_ATTACKER


class Effect(Phrase):
    part = "effect"
    at: ClassVar[frozenset[Moment]] = ANY_MOMENT


# What a rule costs.


class Cost(Effect):
    at = ANY_MOMENT - {Moment.THIS_ENDS, Moment.HIT_BY_SOURCE, Moment.DIE}


@dataclass(frozen=True)
class Spend(Cost):
    """With no counter named, it is the feature's own."""

    count: int
    counter: str = ""
    for_each_target: bool = False
    only_on_success: bool = False
    for_each_level: bool = False  # It is paid for each level of the spell, and once for a cantrip.
    says = (
        "spend {count:NUMBER} use(s) [{for_each_target=for each target}] [{only_on_success=only on a success}]",
        "spend {count:NUMBER} {counter:name} [{for_each_target=for each target}] [{only_on_success=only on a success}]",
        "spend {count:NUMBER} use(s) {for_each_level=for each spell level}",
        "spend {count:NUMBER} {counter:name} {for_each_level=for each spell level}",
    )


@dataclass(frozen=True)
class _SpendOne(Cost):
    counter: str = ""
    says = ("spend a use", "spend a {counter:name}")

    def meant(self) -> Spend:
        return Spend(1, self.counter)


@dataclass(frozen=True)
class SpendSlot(Cost):
    least: int = 0
    pact: bool = False
    says = ("spend a [level {least:NUMBER}] [{pact=pact}] slot", "spend a spell slot")


@dataclass(frozen=True)
class CastSpell(Cost):
    """It is paid for as that spell is, and only by someone who can cast."""

    spell: str
    says = ("cast {spell:name}",)


class EndThis(Cost):
    says = ("this ends",)


class StopThis(Cost):
    """The feature is stopped until its bearer's next turn has started."""

    says = ("this stops for a turn",)


# What it does to the roll, or to the damage, that set it off.


class OnTheRoll(Effect):
    pass


@dataclass(frozen=True)
class AddToRoll(OnTheRoll):
    amount: Signed
    says = ("{amount:signed} to the roll",)
    at = FAILURES | {Moment.ATTACK, Moment.ENEMY_PASSES_CHECK}


@dataclass(frozen=True)
class RollAgain(OnTheRoll):
    with_advantage: bool = False
    says = ("roll again [{with_advantage=with advantage}]", "reroll")
    at = FAILURES


class Succeed(OnTheRoll):
    says = ("succeed instead", "pass instead")
    at = FAILURES


@dataclass(frozen=True)
class GainEdge(OnTheRoll):
    """When I am hit, it is the attacker's roll that has this. When I cast a spell, it is the first target's save."""

    edge: str
    says = ("{edge:EDGE} on the roll", "{edge:EDGE}")
    at = frozenset({Moment.ATTACK, Moment.AM_HIT, Moment.CAST})


class ForgoAdvantage(OnTheRoll):
    says = ("no advantage on the roll",)
    at = frozenset({Moment.ATTACK})


class IgnoreIt(OnTheRoll):
    says = ("ignore it",)
    at = frozenset({Moment.FUMBLE})


@dataclass(frozen=True)
class AttackArea(OnTheRoll):
    ability: Ability
    dc: Sum
    says = ("cover an area with a {ability:ABILITY} save DC {dc:sum} for half",)
    at = frozenset({Moment.ATTACK})


class MakeCritical(OnTheRoll):
    says = ("a hit is critical",)
    at = frozenset({Moment.ATTACK})


@dataclass(frozen=True)
class MakeAttacks(OnTheRoll):
    """`more` adds to whatever else gives attacks. `only` is an action of its own, to which nothing adds."""

    count: int
    more: bool = False
    only: bool = False
    weapon: str = ""
    says = (
        "make {count:NUMBER} [{more=more}] attack(s)",
        "make {only=only} {count:NUMBER} attack(s) [with {weapon:name}]",
    )
    at = frozenset({Moment.ATTACK})


@dataclass(frozen=True)
class MoreDamage(OnTheRoll):
    amount: Signed
    type: str = ""
    says = ("{amount:signed} [{type:TYPE}] damage",)
    at = frozenset({Moment.ATTACK, Moment.HIT, Moment.HIT_BY_SOURCE, Moment.CAST})


@dataclass(frozen=True)
class MoreWeaponDice(OnTheRoll):
    count: int
    says = ("{count:NUMBER} more weapon dice", "{count:NUMBER} more weapon die")
    at = frozenset({Moment.HIT})


@dataclass(frozen=True)
class Forgo(OnTheRoll):
    count: int
    feature: str
    says = ("forgo {count:NUMBER} dice of {feature:name}", "forgo {count:NUMBER} die of {feature:name}")
    at = frozenset({Moment.HIT})


class OnDamageDice(OnTheRoll):
    at = frozenset({Moment.ATTACK, Moment.HIT, Moment.CAST})


class RollTwice(OnDamageDice):
    """The weapon's or the spell's own dice are rolled twice, and the better total counts."""

    says = ("roll the damage twice",)


class Maximize(OnDamageDice):
    says = ("maximize the damage",)


@dataclass(frozen=True)
class RerollLowest(OnDamageDice):
    """Only dice that show less than their average are rolled again."""

    count: Sum
    says = ("reroll the lowest {count:sum} dice",)


@dataclass(frozen=True)
class ChangeType(OnDamageDice):
    type: str
    says = ("deal {type:TYPE} damage instead",)


@dataclass(frozen=True)
class SpareAllies(OnTheRoll):
    """So many targets on the caster's side pass the save, and take no damage unless only the save is spared."""

    count: Sum
    only_the_save: bool = False
    not_me: bool = False
    says = ("spare {count:sum} [{not_me=other}] allies [{only_the_save=their save}]",)
    at = frozenset({Moment.CAST})


class OneLevelHigher(OnTheRoll):
    says = ("take one more target",)
    at = frozenset({Moment.CAST})


class Prolong(OnTheRoll):
    """A spell of a minute or more lasts twice as long, up to a day."""

    says = ("it lasts twice as long",)
    at = frozenset({Moment.CAST})


class GoUnnoticed(OnTheRoll):
    """A spell with no material component to show cannot be countered."""

    says = ("only a material can give it away",)
    at = frozenset({Moment.CAST})


@dataclass(frozen=True)
class WaiveSlot(OnTheRoll):
    """The spell is cast at its own level, and the rule's cost is paid in place of a slot."""

    highest: int = 0
    says = ("it takes no slot [up to level {highest:NUMBER}]",)
    at = frozenset({Moment.CAST})


@dataclass(frozen=True)
class Counter(OnTheRoll):
    """The caster makes a CON save or, by a check, a spell above the slot's level has to be overcome."""

    by_a_check: bool = False
    says = ("counter it [{by_a_check=by a check}]",)
    at = frozenset({Moment.ENEMY_CASTS})


@dataclass(frozen=True)
class Decoy(OnTheRoll):
    """The condition's value is how many decoys are left. Each has a d6 or, by a d20, one roll decides for all."""

    by_a_d20: bool = False
    says = ("a decoy may take it [{by_a_d20=by chance}]",)
    at = frozenset({Moment.AM_HIT})


@dataclass(frozen=True)
class OneMoreDie(OnTheRoll):
    against: tuple[str, ...]
    says = ("one more die against {against:creatures}",)
    at = frozenset({Moment.HIT})


@dataclass(frozen=True)
class AddToArmor(OnTheRoll):
    amount: Signed
    says = ("{amount:signed} to AC", "{amount:signed} AC")
    at = frozenset({Moment.AM_HIT})


class Halve(OnTheRoll):
    says = ("halve the damage", "halve it")
    at = frozenset({Moment.AM_HIT, Moment.TAKE_DAMAGE})


@dataclass(frozen=True)
class ReduceIt(OnTheRoll):
    amount: Sum
    says = ("reduce it by {amount:sum}", "reduce the damage by {amount:sum}")
    at = frozenset({Moment.TAKE_DAMAGE})


@dataclass(frozen=True)
class CutTheRoll(OnTheRoll):
    """It comes off the damage as it was rolled, and so off that of everyone who shares the roll."""

    amount: Sum
    says = ("take {amount:sum} off the damage",)
    at = frozenset({Moment.TAKE_DAMAGE})


@dataclass(frozen=True)
class StayAt(OnTheRoll):
    hp: Sum
    says = ("stay at {hp:sum} HP",)
    at = frozenset({Moment.DROP})


@dataclass(frozen=True)
class SaveToStayAt(StayAt):
    ability: Ability
    dc: Sum
    says = ("{ability:ABILITY} save DC {dc:sum} to stay at {hp:sum} HP",)


class StayDown(OnTheRoll):
    """At 0 HP, damage neither kills them nor costs a death save."""

    says = ("stay down",)
    at = frozenset({Moment.DROP})


class Survive(OnTheRoll):
    says = ("survive",)
    at = frozenset({Moment.KILLED})


# What it does to its own bearer.


@dataclass(frozen=True)
class Duration(Phrase):
    rounds: Sum | None = None
    minutes: Sum | None = None
    hours: int = 0
    until: Until | None = None
    part = "duration"
    says = (
        "{until:UNTIL}",
        "for {rounds:sum} round(s) [{until:UNTIL}]",
        "for {minutes:sum} minute(s) [{until:UNTIL}]",
        "for {hours:NUMBER} hour(s) [{until:UNTIL}]",
    )


class OnBearer(Effect):
    at = ANY_MOMENT - {Moment.HIT_BY_SOURCE, Moment.DIE}


@dataclass(frozen=True)
class Regain(OnBearer):
    amount: Sum
    naturally: bool = False  # The game may lessen such healing, as it does a Hit Die's.
    says = ("regain {amount:sum} HP [{naturally=naturally}]",)


@dataclass(frozen=True)
class GainTemporary(OnBearer):
    amount: Sum
    says = ("gain {amount:sum} temporary HP",)


@dataclass(frozen=True)
class LoseTemporary(OnBearer):
    """More than `at_most` cannot have come from the same source, and are kept."""

    at_most: Sum | None = None
    says = ("lose my temporary HP [of at most {at_most:sum}]",)


@dataclass(frozen=True)
class RegainUses(OnBearer):
    amount: Sum
    counter: str = ""
    says = ("regain {amount:sum} use(s) [of {counter:name}]",)


@dataclass(frozen=True)
class RegainSlots(OnBearer):
    """The highest spent slots come back first: for so many levels in all, or so many pact slots, or else one slot."""

    levels: Sum | None = None
    pact_slots: Sum | None = None
    highest: int = 0
    says = (
        "regain a slot [up to level {highest:NUMBER}]",
        "regain {levels:sum} slot levels [up to level {highest:NUMBER}]",
        "regain {pact_slots:sum} pact slot(s)",
    )


@dataclass(frozen=True)
class GainSlot(OnBearer):
    """It can be one more than the sheet has, until a long rest."""

    level: int
    says = ("gain a level {level:NUMBER} slot",)


@dataclass(frozen=True)
class Recover(OnBearer):
    """This ends the first of the conditions that is held."""

    conditions: tuple[str, ...]
    says = ("recover from one of {conditions:conditions}",)


@dataclass(frozen=True)
class TakeShape(OnBearer):
    """With no challenge rating, the limit is a druid's."""

    cr: int = 0
    says = ("take a shape [up to CR {cr:NUMBER}]",)
    at = frozenset({Moment.ACTION})


class Escape(OnBearer):
    says = ("escape a grapple",)
    at = frozenset({Moment.ACTION})


@dataclass(frozen=True)
class HurtMe(OnBearer):
    amount: Sum
    type: str = ""
    ignores_dr: bool = False
    says = ("{amount:sum} [{type:TYPE}] damage to me [{ignores_dr=ignoring DR}]",)
    at = frozenset({Moment.ACTION, Moment.ATTACK, Moment.HIT, Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.THIS_ENDS})


class Die(OnBearer):
    says = ("I die",)
    at = frozenset({Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.THIS_ENDS, Moment.FIGHT_ENDS})


@dataclass(frozen=True)
class Remind(OnBearer):
    text: str
    says = ("remind {text:QUOTED}",)
    at = ANY_MOMENT - {Moment.HIT_BY_SOURCE}


@dataclass(frozen=True)
class Odds(OnBearer):
    """A d100 decides whether the text comes true."""

    percent: Sum
    text: str
    says = ("{percent:sum} percent chance that {text:QUOTED}",)


# What it does to the target, or to the attacker.


@dataclass(frozen=True)
class Become(Effect):
    """`die` fills in the rules of a condition that has one, as a bard's gift does."""

    who: Who
    condition: str
    die: SomeDice | None = None
    duration: Duration | None = None
    says = ("{who:WHO} {condition:given} [({die:DICE})] [{duration:duration}]",)
    at = OnBearer.at


class OnAnother(Effect):
    at = WITH_ANOTHER


@dataclass(frozen=True)
class Harm(OnAnother):
    amount: Sum
    type: str = ""
    to_attacker: bool = False
    to_source: bool = False  # It goes to whoever gave the condition.
    says = (
        "{amount:sum} [{type:TYPE}] damage [{to_attacker=to the attacker}]",
        "{amount:sum} [{type:TYPE}] damage to the target",
        "{amount:sum} [{type:TYPE}] damage {to_source=to its source}",
    )


@dataclass(frozen=True)
class Heal(OnAnother):
    amount: Sum
    naturally: bool = False
    says = ("heal {amount:sum} [{naturally=naturally}]", "heal {amount:sum} HP")
    at = frozenset({Moment.ACTION})


@dataclass(frozen=True)
class Share(OnAnother):
    """It heals its targets in their order, for this many hit points in all."""

    amount: Sum
    up_to_half: bool = False
    says = ("share {amount:sum} HP [{up_to_half=up to half}]",)
    at = frozenset({Moment.ACTION})


class SpellTakesHold(OnAnother):
    """The target gets the conditions of the spell that the rule casts."""

    says = ("the spell takes hold",)
    at = frozenset({Moment.HIT})


class HealFromUses(OnAnother):
    """It heals as many hit points as its user chooses, at one use each."""

    says = ("heal from my uses",)
    at = frozenset({Moment.ACTION})


@dataclass(frozen=True)
class GiveTemporary(OnAnother):
    amount: Sum
    says = ("give {amount:sum} temporary HP",)
    at = frozenset({Moment.ACTION})


@dataclass(frozen=True)
class Cure(OnAnother):
    conditions: tuple[str, ...]
    says = ("cure {conditions:conditions}",)
    at = frozenset({Moment.ACTION})


class Penalty(Phrase):
    part = "penalty"


@dataclass(frozen=True)
class ConditionPenalty(Penalty):
    condition: str
    duration: Duration | None = None
    says = ("{condition:given} [{duration:duration}]",)


@dataclass(frozen=True)
class DamagePenalty(Penalty):
    amount: Sum
    type: str = ""
    says = ("{amount:sum} [{type:TYPE}] damage", "take {amount:sum} [{type:TYPE}] damage")


class DropPenalty(Penalty):
    says = ("drop to zero",)


class DeathPenalty(Penalty):
    says = ("die",)


@dataclass(frozen=True, kw_only=True)
class ForceSave(OnAnother):
    """With a second ability, the target uses its better one."""

    ability: Ability
    other: Ability | None = None
    dc: Sum | None = None


@dataclass(frozen=True)
class SaveOr(ForceSave):
    penalties: tuple[Penalty, ...]
    otherwise: ConditionPenalty | None = None
    says = (
        "{ability:ABILITY} [or {other:ABILITY}] save [DC {dc:sum}] or {penalties:penalties} "
        "[otherwise {otherwise:lesser}]",
    )


@dataclass(frozen=True)
class Contest(OnAnother):
    """The bearer's Athletics is against the better of the target's Athletics and Acrobatics."""

    penalty: ConditionPenalty
    says = ("Athletics contest or {penalty:lesser}",)
    at = frozenset({Moment.ACTION, Moment.HIT, Moment.MISS})  # It needs its bearer to be the one who is acting.


@dataclass(frozen=True)
class _Lesser(Phrase):
    condition: str
    duration: Duration | None = None
    part = "lesser"
    says = ConditionPenalty.says

    def meant(self) -> ConditionPenalty:
        return ConditionPenalty(self.condition, self.duration)


class SaveForHalf(ForceSave):
    """It halves the rule's damage, and spares the target the rest."""

    says = ("{ability:ABILITY} save [DC {dc:sum}] for half",)


# These shape the whole attack or spell, so they are settled before any target is reached.
SETTLED_FIRST = (MakeAttacks, AttackArea, OneLevelHigher, Prolong, GoUnnoticed)
