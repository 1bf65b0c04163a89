"""The conditions that spells and features give, and what they do to rolls, AC and damage."""

from rules.core.conditions import Condition, Conditions, Ending, named
from rules.core.house import Edition
from rules.core.rolling.amount import Amount, read
from rules.core.rolling.d20 import D20Test, Modifier
from rules.fifth import abilities
from rules.fifth.conditions import BETTER, EXPOSED, WORSE, ConditionRule, Table

CONCENTRATION = "Concentration"
SHIELD = "Shield"
HASTE = "Haste"
DEATH_WARD = "Death Ward"
HEROISM = "Heroism"
REGENERATE = "Regenerate"
FAERIE_FIRE = "Faerie Fire"
GUIDING_BOLT = "Guiding Bolt"
VICIOUS_MOCKERY = "Vicious Mockery"
RAGE = "Rage"
RECKLESS_ATTACK = "Reckless Attack"
BARDIC_INSPIRATION = "Bardic Inspiration"
HEROIC_INSPIRATION = "Heroic Inspiration"
KNOCKED_OUT = "knocked out"  # This is the detail of an Unconscious condition that any healing ends.

SHIELD_BONUS = 5
UNTIL_NEXT_TURN = Ending(at="start")
SHIELDED = Condition(name=SHIELD, ends=UNTIL_NEXT_TURN)

_ARMOR_BONUSES = {SHIELD: SHIELD_BONUS, "Shield of Faith": 2, HASTE: 2}
_MAGE_ARMOR = 13
_BARKSKIN: dict[Edition, int] = {"2024": 17, "2014": 16}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_ATTACKS_AND_SAVES = (D20Test.ATTACK, D20Test.DEATH_SAVE, *abilities.SAVES.values())
_HARDER_TO_HIT = {D20Test.ATTACKED: WORSE, D20Test.ATTACKED_CLOSE: WORSE}

TABLE: Table = {
    "Bless": ConditionRule("+1d4 to attacks and saves", dict.fromkeys(_ATTACKS_AND_SAVES, Modifier("", die=4))),
    "Bane": ConditionRule("−1d4 to attacks and saves", dict.fromkeys(_ATTACKS_AND_SAVES, Modifier("", die=-4))),
    HASTE: ConditionRule("+2 AC; advantage on DEX saves", {D20Test.DEX_SAVE: BETTER}),
    FAERIE_FIRE: ConditionRule("attacked at advantage, even if Invisible", EXPOSED),
    "Blur": ConditionRule("attacked at disadvantage", _HARDER_TO_HIT),
    GUIDING_BOLT: ConditionRule("the next attack on them is at advantage", EXPOSED),
    VICIOUS_MOCKERY: ConditionRule("their next attack is at disadvantage", {D20Test.ATTACK: WORSE}),
    RAGE: ConditionRule(
        "resists weapon damage; advantage on STR checks and saves",
        {D20Test.STR_CHECK: BETTER, D20Test.STR_SAVE: BETTER},
    ),
    RECKLESS_ATTACK: ConditionRule("attacks with STR, and is attacked, at advantage", EXPOSED),
    HEROIC_INSPIRATION: ConditionRule("can roll one failed d20 again"),
}


def armor_class(own: int, held: Conditions, dex_modifier: int, edition: Edition) -> int:
    if named(held, "Mage Armor"):
        own = max(own, _MAGE_ARMOR + dex_modifier)
    armor = own + sum(bonus for name, bonus in _ARMOR_BONUSES.items() if named(held, name))
    return max(armor, _BARKSKIN[edition]) if named(held, "Barkskin") else armor


def resistances(held: Conditions, edition: Edition) -> list[str]:
    found: list[str] = []
    for condition in held:
        if condition.name == RAGE or (condition.name == "Stoneskin" and edition == "2024"):
            found += _PHYSICAL
        elif condition.name == "Stoneskin":
            found += [f"nonmagical-{type_}" for type_ in _PHYSICAL]
        elif condition.name == "Protection from Energy":
            found.append(condition.detail)
        elif condition.name == "Protection from Poison":
            found.append("poison")
    return found


def added_damage(attacker: Conditions, target: Conditions, edition: Edition, *, weapon: bool) -> dict[str, Amount]:
    """The extra damage that lasting spells add to a hit, by cause.

    A mark counts only for the caster who keeps it up.
    """
    own_casts = {condition.cast for condition in attacker if condition.name == CONCENTRATION}
    marks = ("Hex", "Hunter's Mark") if weapon or edition == "2024" else ("Hex",)
    causes = [mark for mark in target if mark.name in marks and mark.cast in own_casts]
    causes += [favor for favor in attacker if favor.name == "Divine Favor" and weapon]
    return {cause.name: read(cause.detail, str.lower) for cause in causes if cause.detail}
