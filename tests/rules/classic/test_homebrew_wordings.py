"""Actions as third parties word them. What is not played as it stands is left to the GM. Every monster is made up."""

import pytest

from rules.classic.readers import stat_blocks
from tests.rules.stat_blocks import attack, block

BITE = attack("Bite", "3 (1d6) piercing damage")
BOW = "Bow. Ranged Weapon Attack: +5 to hit, range 80/320 ft., one target. Hit: 3 (1d6) piercing damage."
SAVE = "Each creature within 10 feet must make a DC 13 Constitution saving throw"
JET = f"The beast exhales flame. {SAVE}, taking 7 (2d6) fire damage on a failed save, or half as much on a success."
BREATH = f"Fire Breath (Recharge 5-6). {JET}"
LEGENDARY = ("Legendary Actions", "The beast can take 3 legendary actions.")


def read(*lines):
    (one,) = stat_blocks.read_all(block(*lines))
    return one.monster


def action(*lines, named="Trick"):
    return read("Actions", *lines).repertoire.named(named)


def given(played):
    return [condition.name for part in played.activity.parts() for condition in part.conditions]


@pytest.mark.parametrize(
    ("words", "conditions", "left"),
    [
        (
            f"{SAVE} or be poisoned for 1 minute. It can repeat the saving throw at the end of each of its turns, "
            "taking 3 (1d6) poison damage on a failed save.",
            ["Poisoned"],
            "3 (1d6) poison",
        ),
        (f"{SAVE} or be poisoned. It repeats the save at the end of each long rest.", ["Poisoned"], "long rest"),
        (f"{SAVE} with disadvantage or be stunned for 1 round.", ["Stunned"], "with disadvantage"),
        (f"The beast regains 20 hit points. {SAVE} or be stunned for 1 round.", ["Stunned"], "regains 20"),
        (
            f"{SAVE}. On a failed save, it takes 7 (2d6) cold damage. On a success, it takes half damage and is "
            "poisoned.",
            [],
            "is poisoned",
        ),
        (
            f"{SAVE}. On a failed save, it is frightened for 1 minute; if it fails by 5 or more, it is stunned.",
            ["Frightened"],
            "by 5 or more",
        ),
        (
            f"{SAVE} or be frightened for 1 minute, and is also stunned on a failure by 5 or more.",
            ["Frightened"],
            "by 5 or more",
        ),
    ],
)
def test_what_goes_with_a_save_is_played_or_left_to_the_gm(words, conditions, left):
    trick = action(f"Trick. {words}")
    assert given(trick) == conditions and left in " ".join(trick.left_to_gm)


@pytest.mark.parametrize(
    "who",
    ["On a critical hit, the target", "A creature reduced to 0 hit points by this attack", "A target wearing metal"],
)
def test_a_save_that_only_some_targets_make_is_left_to_the_gm_whole(who):
    rider = f"{who} must succeed on a DC 19 Constitution saving throw or be petrified"
    trick = action(attack("Trick", f"3 (1d6) piercing damage. {rider}"))
    assert (given(trick), trick.left_to_gm) == ([], (rider,))


def test_only_the_later_damage_is_left():
    trick = action(attack("Trick", "7 (2d6) piercing damage and 3 (1d6) acid damage at the end of its next turn"))
    assert trick.activity.damage.written == "2d6 piercing" and "acid" in trick.left_to_gm[0]


def test_a_size_in_a_later_clause_limits_that_clause():
    failure = "Failure: 7 (2d6) Force damage, and if the target is Large or smaller, it has the Prone condition."
    (later,) = action(f"Trick. Strength Saving Throw: DC 13, one creature. {failure}").activity.then
    assert (later.affects.largest, later.conditions[0].name) == ("large", "Prone")


def test_a_lairs_effect_can_last_until_its_next_turn():
    vines = f"• Vines erupt. {SAVE} or be restrained until initiative count 20 on the next round."
    (lairs,) = [one for one in read("Actions", BITE, "Lair Actions", vines).actions if one.takes == "lair"]
    assert [(one.name, one.rounds) for one in lairs.activity.conditions] == [("Restrained", 1)]


@pytest.mark.parametrize("more", ["for each head that it has", "(three while raging)", "and regains 10 hit points"])
def test_whatever_else_a_multiattack_says_is_told(more):
    words = f"The beast makes two Bite attacks {more}"
    assert action(f"Multiattack. {words}.", BITE, named="Multiattack").left_to_gm == (words,)


def test_a_multiattacks_choices_are_not_added_together():
    beast = read("Actions", "Multiattack. It makes three melee attacks or two ranged attacks.", BITE, BOW)
    assert [one.strikes for one in beast.actions if one.strikes] == [("Bite",) * 3, ("Bow",) * 2]
    either = "Multiattack. The beast makes three Bite attacks, or it uses Fire Breath."
    assert action(either, BITE, BREATH, named="Multiattack").also == ()


def test_the_dice_of_a_rider_count_no_attacks():
    snap = "Trick. The beast makes a Bite attack, dealing an extra 7 (2d6) fire damage on a hit."
    assert action(BITE, BREATH, *LEGENDARY, snap).strikes == ("Bite",)


@pytest.mark.parametrize("cost", ["Costs Two Actions", "Costs 2", "2", "2 Uses"])
def test_a_legendary_actions_cost(cost):
    assert action(BITE, *LEGENDARY, f"Trick ({cost}). The beast makes a Bite attack.").cost == 2


@pytest.mark.parametrize("limit", ["1/Encounter", "1/Week", "Once per Day", "Recharges when Bloodied"])
def test_any_limit_is_counted(limit):
    assert [(one.name, one.max) for one in read("Actions", f"Trick ({limit}). {JET}").counters] == [("Trick", 1)]


def test_a_breath_by_another_name_shares_its_recharge():
    choice = "Breath Weapons (Recharge 5-6). The beast uses one of the following breath weapons."
    assert action(choice, f"Trick. {JET}").counter == "Breath Weapons"


@pytest.mark.parametrize("heading", ["1/week each", "1/short rest", "1/day total"])
def test_any_heading_of_limited_spells(heading):
    caster = read("Innate Spellcasting. Its spell save DC is 13.", "At will: light", f"{heading}: fireball")
    assert (caster.spells, [one.name for one in caster.counters]) == (("Light", "Fireball"), ["Fireball"])


@pytest.mark.parametrize(
    "line",
    [
        "Damage Vulnerabilities fire; slashing from silvered weapons",
        "Damage Resistances fire, bludgeoning, piercing, and slashing from magical weapons",
    ],
)
def test_a_defence_against_only_special_weapons_is_left_to_the_gm(line):
    beast = read(line)
    assert (*beast.resist, *beast.vulnerable) == ("fire",) and "weapons" in beast.remarks[0]


@pytest.mark.parametrize(
    ("more", "does"), [("(included below)", []), ("to a creature that is grappled", ["when I hit, I may: +2d6 damage"])]
)
def test_more_damage_is_not_added_to_every_hit(more, does):
    beast = read(f"Knack. The beast's attacks deal an extra 7 (2d6) damage {more}.", "Actions", BITE)
    assert [one.does for one in beast.features] == does
