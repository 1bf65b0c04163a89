"""How many targets a spell takes, and whom it would help."""

from rules.classic.actions import Cast
from rules.classic.magic import paying, preparing, sources, waiving
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Effect, Spell
from rules.core.refusal import Refused
from rules.core.sheet import Sheet
from rules.core.wording import counted
from rules.fifth.notation.effects import OneLevelHigher

SPELL = "spell:"  # Among the things to heal with, this comes before a spell's name.


def most_targets(caster: ClassicSheet, cast: Cast) -> int:
    """The most targets that this cast takes.

    This is 0 for an area, and for any other spell whose targets the table counts.
    """
    casting = preparing.casting_of(caster, cast)
    effect = preparing.effect_of(casting.spell, cast)
    if effect.strikes > 1 or effect.more_strikes:
        return casting.strikes(effect)
    chosen = preparing.chosen_rules(caster, cast)
    is_twinned = bool(effect.targets) and any(rule.has(OneLevelHigher) for rule in chosen)
    # The rules of 2014 add a target to a spell that takes only one, and those of 2024 to one that a slot adds to.
    twin = (effect.more_targets if caster.edition == "2024" else 1) * is_twinned
    return effect.targets + effect.more_targets * casting.steps(effect) + twin


def require_number_of_targets(caster: ClassicSheet, cast: Cast, count: int) -> None:
    most = most_targets(caster, cast)
    if not most or count <= most:
        return
    spell = preparing.spell_of(caster, cast)
    effect = preparing.effect_of(spell, cast)
    grows = spell.level and not cast.repeats and (effect.more_targets or effect.more_strikes)
    at_level = f" at level {cast.at_level}" if grows else ""
    advice = "Name fewer, or give a higher slot" if grows else "Name fewer"
    raise Refused(f"{spell.name}{at_level} takes {counted(most, 'target')}, and that is {count}. {advice}.")


def is_a_remedy(effect: Effect) -> bool:
    """Whether it does nothing for someone to whom nothing has happened."""
    gives_more = effect.conditions or effect.temp_hp or effect.raises or effect.is_harmful
    return bool(effect.heals or effect.shared or effect.revives or effect.stabilizes or effect.ends) and not gives_more


def would_help(effect: Effect, sheet: Sheet) -> bool:
    """Whether a remedy would change anything for this character."""
    if sheet.dead or effect.revives:
        return sheet.dead and bool(effect.revives)
    needs = [
        (effect.heals or effect.shared) and sheet.hp < sheet.max_hp,
        effect.stabilizes and sheet.state == "dying",
        any(map(sheet.has, effect.ends)),
        effect.restores and isinstance(sheet, ClassicSheet) and (sheet.exhaustion or sheet.drained),
    ]
    return any(needs)


def require_use_to_caster(caster: ClassicSheet, cast: Cast) -> None:
    """Refuse a healing or curing spell that would do nothing for its caster.

    With no target named, a spell goes to its caster, where it must not be spent on nothing.
    """
    spell = preparing.spell_of(caster, cast)
    effect = preparing.effect_of(spell, cast)
    if is_a_remedy(effect) and not spell.on_self and not would_help(effect, caster):
        raise Refused(f"{spell.name} would do nothing for {caster.name}. Name whom it is for, in target.")


def castable(caster: ClassicSheet, *, with_waivers: bool = False) -> list[Spell]:
    """The caster's own spells that they could pay for now. Those that the bot plays come first, and then by level.

    With `with_waivers`, they include those that only a ticked feature could pay for.
    """
    listed = {spell.name: spell for name in sources.spells_of(caster) if (spell := preparing.spell_named(caster, name))}
    ready = [
        spell
        for spell in listed.values()
        if paying.cheapest(caster, spell.name, spell.level, {})
        or (with_waivers and waiving.could_pay_for(caster, spell))
    ]
    return sorted(ready, key=lambda spell: (not (spell.has_effect or spell.again), spell.level))


def healing_spells(caster: ClassicSheet) -> dict[str, str]:
    """The labels of the spells with which a caster could heal, cure or raise someone now, by their ids as sources."""
    lasting = [preparing.spell_named(caster, one.name) for one in preparing.sustained(caster)]
    spells = sorted(castable(caster), key=lambda spell: not spell.heals)
    helpful = [spell for spell in spells if (spell.heals or is_a_remedy(spell.effect)) and not spell.on_self]
    labels = {f"{SPELL}{spell.name}": spell.label for spell in helpful}
    for spell in filter(None, lasting):
        if isinstance(spell.again, Effect) and spell.again.heals:
            labels[f"{SPELL}{spell.name}"] = f"{spell.name} · no slot"
    return labels
