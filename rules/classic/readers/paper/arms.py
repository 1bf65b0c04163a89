"""A sheet's rows of attacks, which hold weapons and often cantrips too."""

import re
from contextlib import suppress

from rules.classic import weapons
from rules.classic.defences import TYPES
from rules.classic.heroes import held
from rules.classic.heroes.hero import Hero
from rules.classic.magic.effects import cantrip_steps
from rules.classic.own_spells import Described
from rules.classic.readers.paper.form import Form, number_in
from rules.classic.readers.paper.magic import SAVE, bare_name
from rules.classic.sheet import SPELLS
from rules.classic.spells import tables
from rules.classic.weapons import Weapon
from rules.core import limits, names
from rules.core.house import Edition
from rules.core.refusal import Refused
from rules.fifth import giving
from rules.fifth.features.stated import bonus_to_spell_attacks, of_weapon
from rules.fifth.notation.effects import MoreDamage
from rules.fifth.notation.words import Moment

_DICE = r"[0-9]{0,2}d[0-9]{1,3}"
_BONUS = r"(?: ?[+-] ?[0-9]+(?![0-9d]))?"
# A versatile weapon's second die, as in 1d8/10 or 1d8+3/1d10+3, is left to the two-handed property.
_VERSATILE = re.compile(rf"^({_DICE})({_BONUS}) ?/ ?(?:{_DICE}|[0-9]{{1,2}})({_BONUS})")
_PART = re.compile(rf"([+-]? ?(?:{_DICE}|[0-9]{{1,3}}))|([a-z]+)")
# The bot adds these dice by itself, on the hits that earn them.
_FROM_A_FEATURE = re.compile(
    rf"[,;]? ?\+ ?{_DICE}(?: ?[a-z]+)? ?\(?\b(?:sneak|sa|smite|hex|hm|hunter|mark|rage|vs|against)\b[^+]*"
)
_TIMES = re.compile(r" ?\(?[x×] ?[0-9]\)?$", re.IGNORECASE)
_INITIALS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_ADDS_AN_ABILITY = re.compile(r"\+ ?(?:str|dex|mod)", re.IGNORECASE)


def magic_weapons(form: Form, edition: Edition) -> list[Weapon]:
    items = {item.name for _, name in form.matching(r"wpnname[0-9]{0,2}") if (item := weapons.item_in(name, edition))}
    return [Weapon(name=name, damage="1", to_hit=0) for name in sorted(items)][: limits.WEAPONS]


def with_weapons(hero: Hero, form: Form) -> Hero:
    carried: dict[str, Weapon] = {}
    for row, written in form.matching(r"wpnname([0-9]{0,2})"):
        number = row[1] or "1"
        to_hit, damage = form.text(f"wpn{number}atkbonus"), form.text(f"wpn{number}damage")
        notes = form.text(f"wpnnotes{number}")
        if with_spell := _with_spell(hero, form, bare_name(_TIMES.sub("", written)), to_hit, _damage(damage)):
            hero = with_spell
        elif re.search(r"\bdc\b", to_hit, re.IGNORECASE) or (SAVE.match(to_hit) and "+" not in to_hit):
            form.leave_out("the attack with a save", written)
        elif weapon := _weapon(hero, form, written, to_hit, damage, notes):
            if carried.get(names.key(weapon.name), weapon) != weapon:
                weapon = weapon.but(name=f"{weapon.name[: limits.NAME_LENGTH - 3]} {number}")
            carried[names.key(weapon.name)] = weapon
    if form.text("attacksspellcasting"):
        form.leave_out("the notes under the attacks")
    if not carried.keys() - {names.key(weapons.UNARMED.name)}:
        carried = _from_equipment(hero, form) | carried
    for weapon in list(carried.values())[limits.WEAPONS :]:
        form.leave_out("the weapon", weapon.name)
    armed = hero.but(weapons=[weapon.but(from_file=True) for weapon in carried.values()][: limits.WEAPONS])
    return giving.with_counters_for(armed, hero.but(weapons=()))


def _damage(written: str, own_type: str = "") -> str:
    """Read a damage box as an amount, or "" if that fails.

    Dice, numbers and damage types, which people shorten, are kept. Any other word is dropped. `own_type` is for
    the first dice, if they have none and others follow.
    """
    text = re.sub(r"(?<=[0-9]) ?d ?(?=[0-9])", "d", written.lower()[: limits.DICE_TEXT])
    text = re.sub(rf"^[0-9]+ ?\(({_DICE}{_BONUS})\)", r"\1", text)
    # What stands in brackets is for some hits only, as a second hand or a Sneak Attack is.
    text = re.sub(r"\([^()]*[0-9][^()]*\)", "", text).strip()
    text = _FROM_A_FEATURE.sub("", text)
    text = _VERSATILE.sub(lambda both: both[1] + (both[2] or both[3]), text)
    kept: list[str] = []
    for number, word in _PART.findall(re.sub(rf"(?<=[a-z0-9]) ?(?:[,/&]|and|plus) ?(?={_DICE} ?[a-z])", " + ", text)):
        types = [name for name in TYPES.names if len(word) > 2 and name.startswith(word)]
        if number and (not kept or number[0] in "+-"):
            if own_type and kept and "d" in number and not any(one.isalpha() for one in kept):
                kept.append(own_type)
            kept.append(number)
        elif kept and (word in _INITIALS or len(types) == 1):
            kept.append(_INITIALS.get(word) or types[0])
    with suppress(Refused):
        return weapons.read_dice(" ".join(kept).lstrip("+")).written
    return ""


def _is_for_a_rage(name: str) -> bool:
    """Whether a row is a second one for a weapon, with a bonus that the bot adds when it applies."""
    return bool(re.search(r"(?<!\bof )\brag(?:e|ing)\b", name, re.IGNORECASE) and weapons.kind_by_name(name))


def _own_damage(written: str, name: str, hero: Hero) -> str:
    """A weapon's damage, without any dice that a feature or its own magic adds by itself."""
    kind, item = weapons.kind_by_name(name), weapons.item_in(name, hero.edition)
    own_type = weapons.read_dice(weapons.row(kind, hero.edition).dice).type if kind else ""
    rules = [one.rule for one in hero.rules_at(Moment.HIT) if one.feature.row is item or not one.feature.is_a_weapons]
    added = [more for rule in rules if not rule.is_optional for more in rule.all(MoreDamage)]
    text = written.lower()
    for more in added:
        endings = [rf" ?{more.type}\b"] if more.type else []
        if item:
            endings.append(r"(?= ?$)")  # An item's own dice often stand last, with no type.
        if endings:
            dice = re.escape(str(more.amount).lstrip("+"))
            text = re.sub(rf"\+ ?{dice}(?:{'|'.join(endings)})", "", text)
    return _damage(text, own_type or "")


def _weapon(hero: Hero, form: Form, written: str, to_hit: str, damage: str, notes: str) -> Weapon | None:
    name = " ".join(re.sub("[,·]", " ", written).split())[: limits.NAME_LENGTH]
    options: dict[str, object] = {}
    if (bonus := number_in(to_hit)) is not None:
        options["to_hit"] = bonus
    elif to_hit:
        form.leave_out(f"{name}'s attack bonus", to_hit)
    if _is_for_a_rage(name):
        damage = ""
    if dice := _own_damage(damage, name, hero):
        # Whoever has worked out the bonus to hit has worked out the damage too.
        is_whole = bonus is not None and not _ADDS_AN_ABILITY.search(damage)
        options |= {"damage": dice, "damage_bonus": 0} if is_whole else {"damage": dice}
    elif damage:
        form.leave_out(f"{name}'s damage", damage)
    is_ranged = "ammunition" in notes.lower()
    options["properties"] = " ".join([*re.findall("finesse", notes.lower())[:1], *(["ranged"] if is_ranged else [])])
    try:
        stated = hero.in_hand(weapons.made(name, options))
    except Refused:
        form.leave_out("the weapon", written)
        return None
    # Numbers that the rules explain are not fixed, so that they rise with the hero's level.
    with suppress(Refused):
        usual = hero.in_hand(weapons.made(name, {"properties": options["properties"]}))
        whole = hero.but(weapons=[usual]).whole(usual)
        if len({(one.to_hit, weapons.read_dice(one.damage).summed().written) for one in (whole, stated)}) == 1:
            return usual
    return hero.but(weapons=[stated]).without_bonuses(of_weapon(name, options)).weapons[0]


def _with_spell(hero: Hero, form: Form, name: str, to_hit: str, damage: str) -> Hero | None:
    """The hero with the spell in a row of attacks, or None if it is not one.

    A cantrip's dice are kept if they have a bonus.
    """
    known = tables.find(name, hero.edition) if not weapons.is_in_table(name) else None
    own_name = next((own for own in hero.described if names.key(own) == names.key(name)), "")
    if (not known and not own_name) or (known and damage and not (known.damage or known.again)):
        return None
    bonus = number_in(to_hit) if known and known.attack and not form.text("spellatkbonus0", "spellatkbonus2") else None
    if bonus is not None and bonus - bonus_to_spell_attacks(hero) != hero.spell_numbers[1]:
        hero = hero.but(spell_attack=bonus - bonus_to_spell_attacks(hero))
    name = known.name if known else own_name
    if name not in hero.spells and len(hero.spells) < SPELLS:
        hero = hero.but(spells=(*hero.spells, name))
    if not damage or weapons.read_dice(damage).dice > weapons.MOST_DICE or len(hero.described) == SPELLS:
        return hero
    if not known:
        save = SAVE.search(to_hit)
        described = hero.described[name].but(damage=damage, save=save[1].lower() if save else None)
        return hero.but(described={**hero.described, name: described.but(half=bool(save and described.level))})
    if known.level or not known.damage or not re.search(r"[0-9] ?[+-] ?[0-9]+(?![0-9d])", damage):
        return hero
    if held.added_to(known, hero):
        return hero
    if known.more_strikes and weapons.read_dice(damage).dice > 1:
        form.leave_out(f"{name}'s damage, which is not that of one beam,", damage)
        return hero
    return hero.but(described={**hero.described, name: Described(damage=damage, grown=cantrip_steps(hero.level))})


def _from_equipment(hero: Hero, form: Form) -> dict[str, Weapon]:
    """The weapons among the sheet's equipment, by the keys of their names.

    D&D Beyond lists as attacks only the weapons that are ticked as in hand, and people forget to tick any.
    """
    found = {}
    for _, written in form.matching(r"eqname[0-9]+"):
        name = " ".join(written.replace(",", " ").split())
        if weapons.is_in_table(re.sub(r"\+[1-3]", "", name)):
            found[names.key(name)] = hero.in_hand(weapons.made(name, {}))
    if found:
        form.remark("No weapon is listed as an attack, so those among the equipment are taken.")
    return found
