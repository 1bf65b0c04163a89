"""The forms and suggestions that heroes and monsters share."""

from collections.abc import Mapping, Sequence

from rules.classic import healing, weapons
from rules.classic.actions import Arm, Cast
from rules.classic.magic import aiming, preparing, shaping, sources, summoning
from rules.classic.sheet import ClassicSheet
from rules.classic.spells import tables
from rules.classic.spells.spell import Effect
from rules.core import offering
from rules.core.actions import Action
from rules.core.refusal import Refused
from rules.core.sheet import Sheet
from rules.core.status import Answer, AttackChoices, Occasion
from rules.fifth import attacks
from rules.fifth import offering as fifth_offering
from rules.fifth.features import standing
from rules.fifth.notation.words import Deed

REVERT_BUTTON = Answer(id="revert", label="Revert")
DISMISS_BUTTON = Answer(id="dismiss", label="Dismiss")
_ATTACK_CHOICES = AttackChoices(
    modes={},
    extras={
        "advantage": "Advantage",
        "disadvantage": "Disadvantage",
        "far": "Melee weapon, from beyond 5 ft",
        "close": "Ranged weapon, within 5 ft",
    },
)


@offering.arming.register(ClassicSheet)
def arming(creature: ClassicSheet, options: Mapping[str, object]) -> Action:
    weapons.require_no_firearm(options, creature.name)
    return Arm(weapon=weapons.made(str(options["name"]), options))


@offering.attack_choices.register(ClassicSheet)
def attack_choices(creature: ClassicSheet) -> AttackChoices:
    return fifth_offering.with_features(creature, _ATTACK_CHOICES)


@offering.attack_from_form.register(ClassicSheet)
def attack_from_form(creature: ClassicSheet, weapon: str, mode: str, extras: set[str]) -> Action:
    if {"far", "close"} <= extras:
        raise Refused("The target is within 5 ft or beyond it. Tick just one.")
    attack = attacks.from_form(weapon, extras).but(far="far" in extras)
    return fifth_offering.with_ticked_features(creature, attack, extras)


@offering.form_of_attack.register(ClassicSheet)
def form_of_attack(creature: ClassicSheet, action: Action | None) -> tuple[str, set[str]]:
    """Distance is not remembered, since the usual one depends on the weapon."""
    return "", fifth_offering.features_to_tick(creature, action)


@offering.attack_options.register(ClassicSheet)
def attack_options(creature: ClassicSheet, occasion: Occasion = "turn") -> dict[str, str]:
    own = creature.repertoire
    if not own.actions:
        return offering.attack_options.standard(creature, occasion)
    ready = [action for action in own.actions if action.occasion == occasion and own.is_ready(action)]
    played_first = sorted(ready, key=lambda action: not action.is_played)
    return {action.name: own.label(action) for action in played_first}


@offering.kinds_for.register(ClassicSheet)
def kinds_for(creature: ClassicSheet, action: Action, known: Sequence[Sheet]) -> dict[str, str]:
    if not isinstance(action, Cast):
        return fifth_offering.kinds_for(creature, action, known)
    spell = preparing.spell_named(creature, action.spell)
    if spell and (source := shaping.source_of(creature, spell.name)):
        return shaping.offered(creature, source, creature if spell.on_self else next(iter(known), None))
    if not (spell and summoning.of(creature, spell.name)):
        return {}
    casting = preparing.casting_of(creature, preparing.prepared(creature, action))
    return {one.kind: one.label for one in summoning.offered(creature, casting).values()}


@offering.suggestions.register(ClassicSheet)
def suggestions(creature: ClassicSheet, option: str) -> dict[str, str]:
    if option == "weapon":
        return creature.repertoire.labels()
    if option == "spell":
        own = [preparing.spell_named(creature, name) for name in sources.spells_of(creature)]
        every = (*filter(None, own), *tables.every(creature.edition))
        return {spell.name: spell.label for spell in every}
    if option == "spell extra":
        return {feature.name: feature.name for feature in preparing.choosable(creature)}
    if option == "source":
        return healing.labels(creature)
    if option == "item":
        return healing.POTION_LABELS | healing.KIT_LABEL
    return fifth_offering.suggestions(creature, option)


@offering.is_of_help.register(ClassicSheet)
def is_of_help(creature: ClassicSheet, action: Action, patient: Sheet) -> bool:
    if not isinstance(action, Cast):
        return True
    spell = preparing.spell_of(creature, action)
    return aiming.would_help(spell.again if isinstance(spell.again, Effect) else spell.effect, patient)


def spell_moves(creature: ClassicSheet) -> list[Answer]:
    """A button for the Cast form, and one for each spell that can strike again."""
    can_cast = sources.spells_of(creature) and not (creature.shape and standing.forbidding(Deed.CAST, creature))
    buttons = [Answer(id="cast", label="Cast", harms=True)] if can_cast else []
    return buttons + sustained_moves(creature)


def sustained_moves(creature: ClassicSheet) -> list[Answer]:
    lasting_spells = preparing.sustained(creature)[:2]
    return [Answer(id=f"sustain:{place}", label=one.name) for place, one in enumerate(lasting_spells)]


def ways_out(creature: ClassicSheet, *, for_players: bool) -> list[Answer]:
    """The buttons that end a shape, and that send a summons away."""
    if for_players:
        return []
    return [*([REVERT_BUTTON] if creature.shape else []), *([DISMISS_BUTTON] if creature.bond else [])]
