"""The Cast form. With no target ticked, a spell goes to whomever it is likeliest to be for."""

from bot.cards import picker
from bot.cards.card import CHOICES, ROWS, Card, Choice, Menu, Modal, Row, button_id
from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from cogs import attacks
from rules import names
from rules.classic.actions import Cast
from rules.classic.caster import Caster
from rules.classic.spells import paying, preparing
from rules.classic.spells.spell import Spell
from rules.refusal import Refused
from rules.wording import counted

_EDGES = {"advantage": "Advantage", "disadvantage": "Disadvantage"}


def sheet_of(character: Character) -> Caster:
    if not isinstance(character.sheet, Caster):
        raise Refused(f"{character.name} plays {character.sheet.game}, which has no spells. Use /damage or /heal.")
    return character.sheet


def choices_of(caster: Character, typed: str) -> tuple[str, ...]:
    spell = preparing.spell_named(sheet_of(caster), typed)
    return spell.choices if spell else ()


def _castable(sheet: Caster) -> list[Spell]:
    """Those that the bot plays come first, and then by level."""
    listed = {spell.name: spell for name in sheet.spells if (spell := preparing.spell_named(sheet, name))}
    ready = [spell for spell in listed.values() if paying.cheapest(sheet, spell.name, spell.level, {})]
    return sorted(ready, key=lambda spell: (not (spell.has_effect or spell.again), spell.level))


def opened(sitting: Sitting, caster: Character, only: str = "") -> Card:
    sheet = sheet_of(caster).under(sitting.settings)
    sheet.require_able(Cast.deed)
    spells = [spell for spell in _castable(sheet) if only in ("", spell.name)]
    if not spells:
        raise Refused(f"{caster.name} has no spell that they can cast now. /cast with slot:0 spends no slot.")
    if len(spells) > CHOICES:
        return _chooser(caster, spells)

    fields = [
        picker.one_of("spell", "Spell", {spell.name: spell.label for spell in spells}),
        _targets_field(sitting, caster),
    ]
    lowest = min((spell.level for spell in spells if spell.level), default=10)
    slots = {level: count for level, count in sheet.slots.items() if count and level >= lowest}
    slots |= {level: slots.get(level, 0) + sheet.pact_slots for level in sheet.pact_magic if sheet.pact_slots}
    if len(slots) > 1:
        labels = {str(level): f"Level {level} · {counted(count, 'slot')} left" for level, count in slots.items()}
        fields.append(Choice("slot", "Slot, if not the lowest", labels, "menu", required=False))
    if choices := {choice: choice for spell in spells for choice in spell.choices}:
        listed = dict(list(choices.items())[:CHOICES])
        fields.append(Choice("type", "Type, if the spell offers a choice", listed, "menu", required=False))
    if any(spell.attack or spell.with_weapon for spell in spells):
        fields.append(Choice("extras", "For an attack roll", _EDGES, "ticks", required=False))
    return Card(form=Modal(button_id("casting", caster.id), f"{caster.name} casts", fields))


def to_repeat(sitting: Sitting, caster: Character, place: int) -> Card:
    sheet = sheet_of(caster)
    lasting = preparing.sustained(sheet)[place : place + 1]
    if not lasting:
        raise Refused(f"That spell of {caster.name}'s has ended.")
    name = lasting[0].name
    fields = [
        picker.one_of("spell", "Spell", {name: f"{name} · no slot"}),
        _targets_field(sitting, caster),
        Choice("extras", "For an attack roll", _EDGES, "ticks", required=False),
    ]
    return Card(form=Modal(button_id("casting", caster.id), f"{caster.name} uses {name}", fields))


def _chooser(caster: Character, spells: list[Spell]) -> Card:
    """A form's list holds too few, so the spell is picked first."""
    in_order = sorted(spells[: CHOICES * ROWS], key=lambda spell: spell.name)
    rows: list[Row] = []
    for page, start in enumerate(range(0, len(in_order), CHOICES)):
        listed = in_order[start : start + CHOICES]
        options = {spell.name: spell.label for spell in listed}
        rows.append(Menu(button_id("cast-one", caster.id, page), f"{listed[0].name} to {listed[-1].name}", options))
    return Card(content="Which spell?", rows=rows, private=True)


def _everyone(sitting: Sitting, caster: Character) -> list[Character]:
    """Foes, and then allies. A dead ally is listed, since a spell can bring them back."""
    fight = sitting.table.fight_of(caster.id)
    fighting = sitting.view.characters(sitting.table, fight.order.ids) if fight else [caster]
    listed = [one for one in fighting if not one.sheet.dead or not one.npc]
    return sorted(listed, key=lambda one: one.npc == caster.npc)


def _targets_field(sitting: Sitting, caster: Character) -> Choice:
    figures = [sitting.view.figure(one) for one in _everyone(sitting, caster)]
    field = picker.some_of("target", "Targets (none: the likeliest one)", picker.options(figures), ())
    return Choice(field.id, field.label, field.options, field.style, required=False)


async def _likeliest(sitting: Sitting, caster: Character, spell: Spell) -> Character:
    living = [one for one in _everyone(sitting, caster) if not one.sheet.dead]
    if spell.is_harmful:
        foes = [one for one in living if one.npc != caster.npc and not one.unseen]
        last = await attacks.last_targets(sitting, caster)
        if not foes:
            raise Refused(f"Tick whom {spell.name} is cast at.")
        return min(foes, key=lambda foe: (not foe.sheet.hp, foe.id not in last))
    allies = [one for one in living if one.npc == caster.npc]
    if spell.heal or spell.stabilizes:
        return min(allies, key=lambda ally: ally.sheet.hp / ally.sheet.max_hp, default=caster)
    return caster


async def sent(sitting: Sitting, caster: Character, form: dict[str, str]) -> Entry:
    spell = preparing.spell_named(sheet_of(caster).under(sitting.settings), form["spell"])
    if not spell:
        raise Refused(f"{caster.name} no longer has that spell. Tap Cast again.")
    ticked = form.get("target")
    targets = lookup.several(sitting, ticked) if ticked else [await _likeliest(sitting, caster, spell)]
    edges = set(names.words(form.get("extras", "")))
    how: dict[str, object] = {"advantage": edges.pop()} if len(edges) == 1 else {}
    # The form's fields are for all of its spells, so one that does not suit this spell is ignored.
    if spell.level and form.get("slot"):
        how["at_level"] = form["slot"]
    if spell.choices:
        how["choice"] = form.get("type", "")
    return actions.perform(sitting, Cast.checked({"spell": spell.name, **how}), targets, caster)
