"""The spells that summon: what a caster may pick, and the values of what comes."""

from typing import Any

from rules.classic.creatures import book, kinds, summons
from rules.classic.creatures.summons import Offered, Summoning
from rules.classic.magic.effects import Casting
from rules.classic.sheet import ClassicSheet
from rules.classic.spells import tables
from rules.core import names
from rules.core.house import Edition
from rules.fifth.features import stated

GIVES_CASTER = "gives_caster"


def _edition_of(caster: ClassicSheet, spell: str) -> Edition:
    return tables.other(caster.edition) if tables.is_borrowed(spell, caster.edition) else caster.edition


def of(caster: ClassicSheet, spell: str) -> Summoning | None:
    return summons.of(_edition_of(caster, spell)).get(spell)


def offered(caster: ClassicSheet, casting: Casting) -> dict[str, Offered]:
    summoning, edition = of(caster, casting.spell.name), _edition_of(caster, casting.spell.name)
    return summoning.offered(edition, casting.level, casting.modifier, caster.feature) if summoning else {}


def picked(caster: ClassicSheet, casting: Casting, typed: str) -> Offered:
    """The kind that was typed, if this casting can summon it."""
    open_ = offered(caster, casting)
    if name := kinds.picked(typed, open_):
        return open_[name]
    summoning, edition = of(caster, casting.spell.name), _edition_of(caster, casting.spell.name)
    known = book.monsters(edition).get(names.key(names.unlabelled(typed)))
    why = ""
    if summoning and known:
        options = [one for one in summoning.options if not one.needs or caster.feature(one.needs)]
        objections = [one.objection_to(known, casting.level) for one in options]
        why = f"The {known.name} {objections[0] if all(objections) else 'needs a higher slot'}"
    raise kinds.refusal(casting.spell.name, typed, open_, why)


def stat_block(caster: ClassicSheet, casting: Casting, kind: str) -> dict[str, Any]:
    numbers = {
        "level": casting.level,
        "half_level": casting.level // 2,
        "ten_levels": 10 * casting.level,
        "attack": casting.to_hit + stated.bonus_to_spell_attacks(caster),
        "dc": casting.dc,
        "modifier": max(casting.modifier, 0),
    }
    return summons.stat_block(kind, _edition_of(caster, casting.spell.name), numbers)
