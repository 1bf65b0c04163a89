"""The Attack form. It opens on what that character did last, and can be sent as it opens."""

from dataclasses import replace

from bot.cards import picker
from bot.cards.card import FIELDS, RADIO, Box, Card, Choice, Modal, button_id
from bot.cogs import attacks
from bot.cogs.attacks import PastAttack
from bot.journal import lookup
from bot.journal.acting import actions, attackers
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import doing, limits, names, offering
from rules.core.actions import Action
from rules.core.refusal import Refused
from rules.core.status import Occasion

EACH_THEIR_OWN = "*"  # In place of a weapon's name, this lets each of a group use the one that they would by default.


async def opened(transaction: Transaction, movers: list[Character], occasion: Occasion = "turn", code: int = 0) -> Card:
    """Return the Attack form, filled in from the last attack.

    `movers` are those for whom the button was pressed: one character, or the caller's part of a shared turn. With
    a `code`, the form opens on the action whose name that stands for.
    """
    able = [mover for mover in movers if not mover.sheet.incapacity][: limits.GROUP] or movers[:1]
    options = {mover.id: transaction.view.attack_options(mover, occasion) for mover in able}
    ready = {
        mover.id: weapon for mover in able if (weapon := await _ready_weapon(transaction, mover, options[mover.id]))
    }
    if not ready and occasion == "lair":
        raise Refused(f"{able[0].name} has no lair action that it can take.")
    if not ready and occasion == "legendary":
        raise Refused(f"{able[0].name} has no legendary action left. They come back at the start of its turn.")
    if not ready:
        raise Refused(f"Every weapon of {able[0].name}'s is empty. Tap Reload, or use /weapon resupply.")
    armed = [mover for mover in able if mover.id in ready]
    group = await attackers.yet_to_attack(transaction.table, armed) or armed
    leader = group[0]
    last = await attacks.last_of_any(transaction, able)
    weapon = _with_code(leader, options[leader.id], code) if code else ready[leader.id]
    choices = offering.attack_choices(leader.sheet)
    assert choices, "a sheet that has a weapon has attacks"

    mode, extras = offering.form_of_attack(leader.sheet, last.attack if last else None)
    usual = offering.attack_from_form(leader.sheet, weapon, mode, extras)
    fields, ticked = _target_fields(transaction, group, usual, last)
    if _all_gain_by_hiding(group):
        extras.add("advantage")
    if len(group) > 1 and len(ticked) == 1:
        extras |= offering.ticks_for_a_pack(leader.sheet)
    if len(able) > 1:
        everyone = picker.options([transaction.view.figure(mover) for mover in able])
        fields.append(picker.some_of("by", "Who attacks", everyone, [mover.name for mover in group]))
    weapons = _weapon_labels(list(options.values()))
    if len(weapons) > 1 or any(len(offering.suggestions(mover.sheet, "weapon")) > 1 for mover in able):
        fields.append(picker.one_of("weapon", "Weapon", weapons, "" if EACH_THEIR_OWN in weapons else weapon))
    if choices.modes:
        fields.append(picker.one_of("mode", "Mode", dict(choices.modes), mode))
    if choices.extras:
        fields.append(replace(picker.some_of("extras", "Also", dict(choices.extras), tuple(extras)), required=False))
    if choices.aims and len(fields) < FIELDS:
        fields.append(Choice("aim", "Called shot", dict(choices.aims), "menu", required=False))
    if len(fields) > FIELDS:
        # Only a group's form is this full, and without that field each uses their usual weapon.
        fields = [field for field in fields if field.id != "weapon"]
    who = names.roll_call([mover.name for mover in group], 2)
    title = f"{who} attack" if len(group) > 1 else f"{who} attacks"
    return Card(form=Modal(button_id("fire", leader.id, ticked[0].id), title, fields))


def _with_code(attacker: Character, options: dict[str, str], code: int) -> str:
    for name in options:
        if names.code(name) == code:
            return name
    raise Refused(f"{attacker.name} cannot use that action now. /sheet says what is ready.")


def _all_gain_by_hiding(group: list[Character]) -> bool:
    """Whether all of a group are hidden and gain by it. For these, the tick for advantage stands for being hidden."""
    return all(one.hidden and one.sheet.gains_by_hiding for one in group)


async def _ready_weapon(transaction: Transaction, attacker: Character, options: dict[str, str]) -> str:
    """The usual weapon, unless it is empty and another is not. There is none if all are empty."""
    sheet = attacker.sheet
    sheet.require_able("attack")
    if not options:
        return ""
    usual = await attacks.weapon_of(transaction, attacker, None)
    for name in sorted(options, key=lambda name: name != usual):
        if doing.ready_for(sheet, offering.attack_from_form(sheet, name, "", set())):
            return name
    return ""


def _target_fields(
    transaction: Transaction, group: list[Character], attack: Action, last: PastAttack | None
) -> tuple[list[Box | Choice], list[Character]]:
    leader = group[0]
    others = [one for one in lookup.around(transaction, leader) if one not in group]
    foes = [one for one in others if one.npc != leader.npc] or others
    if not foes:
        raise Refused(f"There is nobody in a fight with {leader.name}. Use a command, and name the target.")
    chosen = _usual_targets(transaction, group, attack, foes, last)
    # Allies can be caught in a blast, so they follow the foes, unless that would turn ticks into a menu.
    allies = [] if len(foes) <= RADIO < len(others) else [one for one in others if one not in foes]
    figures = [transaction.view.figure(one) for one in picker.from_both(foes, allies, chosen)]
    label = "Targets, dealt round" if len(group) > 1 else "Target"
    field = picker.some_of("target", label, picker.options(figures), [one.name for one in chosen])
    by_name = picker.for_the_unlisted(len(foes) + len(allies))
    return [replace(field, required=not by_name), *by_name], chosen


def _usual_targets(
    transaction: Transaction, group: list[Character], attack: Action, foes: list[Character], last: PastAttack | None
) -> list[Character]:
    """The last targets who are still standing, or else the first who is. A group spreads its fire."""
    standing = [foe for foe in foes if foe.sheet.hp] or foes
    remembered = [foe for foe in standing if last and foe.id in last.targets]
    preferred = [*remembered, *(foe for foe in standing if foe not in remembered)][: limits.GROUP]
    possible = [foe for foe in preferred if actions.would_work(transaction, attack, [foe], group[0])] or preferred
    remembered = [foe for foe in remembered if foe in possible]
    if len(group) > 1:
        return remembered or possible[: len(group)]
    if len(remembered) > 1 and actions.would_work(transaction, attack, remembered, group[0]):
        return remembered
    return possible[:1]


def _weapon_labels(carried: list[dict[str, str]]) -> dict[str, str]:
    if len(carried) == 1:
        return carried[0]
    # The rounds left and the bonuses differ from one to the next, so a group's list has only names.
    labels = {name: name for weapons in carried for name in weapons}
    return {EACH_THEIR_OWN: "Each their usual", **labels} if len(labels) > 1 else labels


async def sent(transaction: Transaction, id_: int, form: dict[str, str], first_ticked: int) -> Entry:
    typed_weapon = form.get("weapon", "")
    # A form that an earlier release opened has the attacker's id before the weapon, and a second list of targets.
    if "others" in form and ":" in typed_weapon:
        whose, _, typed_weapon = typed_weapon.partition(":")
        id_ = int(whose)
    targets = form.get("others") or picker.targets_in(form)
    if not targets:
        raise Refused("Tick at least one target.")
    if form.get("by") == "":
        raise Refused("Tick at least one attacker.")

    group = lookup.several(transaction, form["by"]) if "by" in form else [lookup.by_id(transaction, id_)]
    extras = set(names.words(f"{form.get('extras', '')} {form.get('aim', '')}"))
    all_hidden = _all_gain_by_hiding(group)
    from_hiding = not all_hidden or "advantage" in extras
    if all_hidden:
        extras.discard("advantage")
    shares = []
    for attacker in group:
        transaction.require_owner(attacker, "act for them")
        weapon = await attacks.weapon_in_group(transaction, attacker, group, typed_weapon.removeprefix(EACH_THEIR_OWN))
        attack = offering.attack_from_form(attacker.sheet, weapon, form.get("mode", ""), extras)
        shares.append((attacker, attack if from_hiding else doing.from_hiding(attacker.sheet, attack, counts=False)))
    chosen = lookup.several(transaction, targets)
    if len(group) == 1:
        shares = [(attacker, offering.aimed_at(attacker.sheet, attack, len(chosen))) for attacker, attack in shares]
    if len(group) == 1 and len(chosen) == 2 and first_ticked in (chosen[0].id, chosen[1].id):
        # Ticking a new target, for an attack that has only one, takes the place of the one that the form opened on.
        attacker, attack = shares[0]
        if not actions.would_work(transaction, attack, chosen, attacker):
            chosen = [target for target in chosen if target.id != first_ticked]
    return actions.perform_together(transaction, shares, chosen)
