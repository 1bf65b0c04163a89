"""The Cast form. With no target ticked, a spell goes to whomever it is likeliest to be for."""

from dataclasses import replace

from bot.cards import picker
from bot.cards.card import CHOICES, FIELDS, ROWS, Box, Button, Card, Choice, Menu, Modal, Offer, Row, button_id
from bot.cogs import attacks, kinds
from bot.journal import lookup
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.classic.actions import Cast
from rules.classic.magic import aiming, preparing
from rules.classic.own_spells import Described
from rules.classic.sheet import ClassicSheet
from rules.classic.spells import tables
from rules.classic.spells.spell import Spell
from rules.core import limits
from rules.core.refusal import Refused
from rules.core.wording import counted

_LEFT_TO_THE_GM = 'remind "what it does"'
_LEVELS = {"0": "Cantrip"} | {str(level): f"Level {level}" for level in range(1, 10)}
_EDGES = {"advantage": "Advantage", "disadvantage": "Disadvantage"}


def sheet_of(character: Character) -> ClassicSheet:
    if not isinstance(character.sheet, ClassicSheet):
        raise Refused(f"{character.name} plays {character.sheet.game}, which has no spells. Use /damage or /heal.")
    return character.sheet


def choices_of(caster: Character, typed: str) -> tuple[str, ...]:
    spell = preparing.spell_named(sheet_of(caster), typed)
    return spell.choices if spell else ()


def opened(transaction: Transaction, caster: Character, only: str = "") -> Card:
    sheet = sheet_of(caster).under(transaction.settings)
    sheet.require_able(Cast.deed)
    spells = [spell for spell in aiming.castable(sheet, with_waivers=True) if only in ("", spell.name)]
    unknown = [name for name in sheet.spells if only in ("", name) and not preparing.spell_named(sheet, name)]
    offered = {spell.name: spell.label for spell in spells} | {name: f"{name} · not described yet" for name in unknown}
    if not offered:
        raise Refused(f"{caster.name} has no spell that they can cast now. /cast with slot:0 spends no slot.")
    if len(offered) > CHOICES:
        return _chooser(caster, offered)
    fields = [picker.one_of("spell", "Spell", offered), *_target_fields(transaction, caster)]
    lowest = min((spell.level for spell in spells if spell.level), default=10)
    slots = {level: count for level, count in sheet.slots.items() if count and level >= lowest}
    slots |= {level: slots.get(level, 0) + sheet.pact_slots for level in sheet.pact_magic if sheet.pact_slots}
    if len(slots) > 1:
        labels = {str(level): f"Level {level} · {counted(count, 'slot')} left" for level, count in slots.items()}
        fields.append(Choice("slot", "Slot, if not the lowest", labels, "menu", required=False))
    choices = {choice: choice for spell in spells for choice in spell.choices}
    rolls_to_hit = any(spell.attack or spell.with_weapon for spell in spells)
    ticks = {feature.name: feature.name for feature in preparing.choosable(sheet)} | (_EDGES if rolls_to_hit else {})
    if choices and ticks and len(fields) == FIELDS - 1:
        both = dict(list((ticks | choices).items())[:CHOICES])
        fields.append(Choice("extras", "Attack roll, and type", both, "multiple", _ticked(caster), required=False))
    else:
        if choices:
            listed = dict(list(choices.items())[:CHOICES])
            fields.append(Choice("type", "Type, if the spell offers a choice", listed, "menu", required=False))
        if ticks and len(fields) < FIELDS:
            label = "For an attack roll" if ticks == _EDGES else "Also"
            field = picker.some_of("extras", label, dict(list(ticks.items())[:CHOICES]), _ticked(caster))
            fields.append(replace(field, required=False))
    return Card(form=Modal(button_id("casting", caster.id), f"{caster.name} casts", fields))


def _ticked(caster: Character) -> tuple[str, ...]:
    return ("advantage",) if caster.hidden else ()


def _edges_field(caster: Character) -> Choice:
    return Choice("extras", "For an attack roll", _EDGES, "ticks", _ticked(caster), required=False)


def to_repeat(transaction: Transaction, caster: Character, place: int) -> Card:
    sheet = sheet_of(caster)
    lasting = preparing.sustained(sheet)[place : place + 1]
    if not lasting:
        raise Refused(f"That spell of {caster.name}'s has ended.")
    name = lasting[0].name
    fields = [
        picker.one_of("spell", "Spell", {name: f"{name} · no slot"}),
        *_target_fields(transaction, caster),
        _edges_field(caster),
    ]
    return Card(form=Modal(button_id("casting", caster.id), f"{caster.name} uses {name}", fields))


def to_describe(transaction: Transaction, caster: Character, place: int) -> Card:
    """The form that asks what a spell does, and then casts it. `place` is that of the spell in their list."""
    sheet = sheet_of(caster)
    name = next(iter(sheet.spells[place : place + 1]), "")
    if not name:
        raise Refused(f"{caster.name} no longer has that spell. Tap Cast again.")
    example = "Such as: DEX save for half, 3d6 fire damage. Or: +1 to AC"
    fields: list[Box | Choice] = [
        picker.one_of("spell", "Spell", {name: name}),
        *([] if preparing.spell_named(sheet, name) else [Choice("level", "Its level", _LEVELS, "menu")]),
        Box("does", "What it does, if it changes any number", example, required=False, longest=limits.RULES_LENGTH),
        *_target_fields(transaction, caster),
    ]
    return Card(form=Modal(button_id("casting", caster.id), f"{caster.name} casts", fields))


def _require_described(transaction: Transaction, caster: Character, name: str) -> None:
    sheet = sheet_of(caster)
    own = sheet.described.get(name, Described())
    if name in sheet.spells and not (tables.find(name, sheet.edition) or own.says_what_it_does):
        button = Button(button_id("describe", caster.id, sheet.spells.index(name)), "Say what it does", "primary")
        raise Offer(f"I don't know what {name} does, so nothing was spent.", button, transaction.table.id)


def _chooser(caster: Character, labels: dict[str, str]) -> Card:
    """Draw menus from which to pick the spell first, for a caster with more than a form's list holds."""
    in_order = sorted(list(labels)[: CHOICES * ROWS])
    rows: list[Row] = []
    for page, start in enumerate(range(0, len(in_order), CHOICES)):
        listed = in_order[start : start + CHOICES]
        options = {name: labels[name] for name in listed}
        rows.append(Menu(button_id("cast-one", caster.id, page), f"{listed[0]} to {listed[-1]}", options))
    return Card(content="Which spell?", rows=rows, private=True)


def _sides(transaction: Transaction, caster: Character) -> tuple[list[Character], list[Character]]:
    """Foes, and allies. A dead ally is listed, since a spell can bring them back."""
    fight = transaction.table.fight_of(caster.id)
    fighting = transaction.view.characters(transaction.table, fight.order.ids) if fight else [caster]
    listed = [one for one in fighting if not one.sheet.dead or not one.npc]
    return [one for one in listed if one.npc != caster.npc], [one for one in listed if one.npc == caster.npc]


def _target_fields(transaction: Transaction, caster: Character) -> list[Box | Choice]:
    foes, allies = _sides(transaction, caster)
    figures = [transaction.view.figure(one) for one in picker.from_both(foes, allies)]
    field = picker.some_of("target", "Targets (none: the likeliest)", picker.options(figures), ())
    return [replace(field, required=False), *picker.for_the_unlisted(len(foes) + len(allies))]


async def _likeliest(transaction: Transaction, caster: Character, cast: Cast) -> list[Character]:
    """Return a spell's likeliest targets. Refuse if it is for nobody here, or if the choice is the player's to make."""
    sheet = sheet_of(caster).under(transaction.settings)
    cast = preparing.prepared(sheet, cast)
    effect = preparing.effect_of(preparing.spell_of(sheet, cast), cast)
    foes, allies = _sides(transaction, caster)
    most = aiming.most_targets(sheet, cast)
    choose = Refused(f"Tick whom {cast.spell} is for.")
    if cast.on_self:
        return [caster]
    if effect.is_harmful:
        seen = [foe for foe in foes if not foe.hidden and not foe.sheet.dead]
        last = await attacks.last_targets(transaction, caster)
        if not seen or effect.willing:
            raise choose
        return [min(seen, key=lambda foe: (not foe.sheet.hp, foe.id not in last))]
    if aiming.is_a_remedy(effect):
        in_need = [ally for ally in allies if aiming.would_help(effect, ally.sheet)]
        if not in_need:
            raise Refused(f"{cast.spell} would help nobody on {caster.name}'s side now. To cast it anyway, tick whom.")
        if 0 < most < len(in_need) and not effect.heals:
            raise choose
        worst_first = sorted(in_need, key=lambda ally: ally.sheet.hp / ally.sheet.max_hp)
        return worst_first[: most or limits.TARGETS]
    living = [ally for ally in allies if not ally.sheet.dead]
    if most < 2 or not preparing.spell_of(sheet, cast).has_effect:
        return [caster]
    if len(living) > most:
        raise Refused(f"{cast.spell} takes {most} of the {len(living)} on your side. Tick which.")
    return living


async def sent(transaction: Transaction, caster: Character, form: dict[str, str]) -> Entry:
    sheet = sheet_of(caster).under(transaction.settings)
    spell, described = preparing.spell_named(sheet, form["spell"]), None
    if "does" in form:
        level = {"level": form["level"]} if form.get("level") else {}
        described = Described.checked({"does": form["does"] or _LEFT_TO_THE_GM, **level})
        spell = spell or Spell(name=form["spell"], level=described.level or 0)
    else:
        _require_described(transaction, caster, form["spell"])
    if not spell:
        raise Refused(f"{caster.name} no longer has that spell. Tap Cast again.")
    extras = form.get("extras", "").split(", ")
    edges = [edge for edge in _EDGES if edge in extras]
    features = [feature.name for feature in preparing.choosable(sheet_of(caster)) if feature.name in extras]
    how: dict[str, object] = {"extras": features, "described": described}
    if caster.hidden:
        how["from_hiding"] = "advantage" in edges
        edges = [edge for edge in edges if edge != "advantage"]
    if len(edges) == 1:
        how["advantage"] = edges[0]
    # The form's fields are for all of its spells, so one that does not suit this spell is no reason to refuse it.
    notes = []
    if spell.level and form.get("slot"):
        how["at_level"] = form["slot"]
    elif form.get("slot"):
        notes.append("A cantrip takes no slot, so none was spent.")
    choice = form.get("type") or next((extra for extra in extras if extra not in (*_EDGES, *features)), "")
    if spell.choices:
        how["choice"] = choice
    elif choice:
        notes.append(f"{spell.name} offers no choice, so the type was not used.")
    cast = Cast.checked({"spell": spell.name, **how})
    ticked = picker.targets_in(form)
    targets = lookup.several(transaction, ticked) if ticked else await _likeliest(transaction, caster, cast)
    return kinds.perform_or_ask(transaction, cast, targets, caster, notes)
