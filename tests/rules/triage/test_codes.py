from fractions import Fraction

import pytest

from rules.core import describing
from rules.core.actions import Correct, EndTurn, StartTurn
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.fifth.actions import DeathSave, LevelUp, Stabilize
from rules.fifth.dying import survival
from rules.triage.forms import Operator
from rules.triage.sheet import TriageSheet
from tests.dice import Loaded
from tests.rules.play import heal, hit, play, rest
from tests.rules.sheets import WINDED


def falke(hp=34, **fields):
    defaults = {"name": "Falke", "max_hp": 34, "con": 11, "level": 3, "hit_dice": 3}
    return TriageSheet(**{**defaults, "hp": hp, "state": "conscious" if hp else "dying", **fields})


def stable(**fields):
    return falke(0, state="stable", wakes_in=3, **fields)


def has(sheet, **expected):
    assert {key: getattr(sheet, key) for key in expected} == expected
    return True


def test_example_1_levels():
    first = Operator(name="Falke", con=11).make(Dice(Loaded()), Report())
    second = play(first, LevelUp(), 7)
    assert (first.max_hp, second.max_hp) == (21, 28)
    assert has(play(second, LevelUp(average=True)), max_hp=34, hp=34, level=3, hit_dice=3)


def test_example_2_a_hit_die_at_orange():
    after = play(falke(12), rest("short", hit_dice=1), 7)
    assert (after.hp, after.code.word, after.hit_dice) == (13, "Orange", 2)


@pytest.mark.parametrize(("maximum", "code"), [(21, "Yellow"), (34, "Orange")])
def test_example_3_down_and_back(maximum, code):
    failing = play(play(falke(4, max_hp=maximum), hit(11)), DeathSave(), 8)
    assert has(failing, hp=0, state="dying", failures=1)
    steady = play(failing, Stabilize(), 14, 2)
    assert (steady.state, steady.code.word, steady.failures) == ("stable", "Red", 0)
    awake = play(steady, heal(12, "stim_pack"))
    assert (awake.hp, awake.state, awake.code.word) == (12, "conscious", code)


def test_example_4_the_codes_at_34():
    assert [falke(hp).code.word for hp in range(35)] == ["Red"] * 9 + ["Orange"] * 9 + ["Yellow"] * 8 + ["Green"] * 9
    assert falke(13, max_hp=51).code.word == "Orange"


def test_example_5_the_odds_follow_from_the_rule_itself():
    def chance(sheet):
        if sheet.state != "dying":
            return Fraction(not sheet.dead)
        stabilizes = sheet.successes == 2
        outcomes = [play(sheet, DeathSave(roll=n), *[1] * (stabilizes and 10 <= n < 20)) for n in range(1, 21)]
        kinds = {(after.state, after.successes, after.failures): after for after in outcomes}
        return sum(outcomes.count(after) * chance(after) for after in kinds.values()) / 20

    assert chance(falke(0)) == survival(0, 0) == Fraction(4761, 8000)
    assert chance(falke(0, successes=1, failures=2)) == survival(1, 2)


def test_a_level_adds_at_least_one_and_wakes_nobody():
    assert Operator(name="x", con=1, level=3).make(Dice(Loaded()), Report()).max_hp == 13
    assert has(play(falke(0, con=1), LevelUp(), 2), max_hp=35, hp=0)


@pytest.mark.parametrize(
    ("before", "action", "faces", "after"),
    [
        (falke(6, temp_hp=7), hit("4 piercing"), (), {"hp": 6, "temp_hp": 3, "bleed": "none"}),
        (falke(dr=5), hit("2 cold"), (), {"hp": 34, "conditions": ()}),
        (falke(dr=2, resist=("acid",), temp_hp=1), hit("21 acid", half=True), (), {"hp": 31, "temp_hp": 0}),
        (falke(4), hit(37), (), {"state": "dying"}),
        (falke(4), hit("38 piercing"), (), {"state": "dead"}),
        (falke(4, hostile=True, death_saves=False), hit(4), (), {"state": "dead"}),
        (falke(0), hit(33), (), {"failures": 1}),
        (falke(0), hit(34), (), {"state": "dead"}),
        (falke(0), hit(1, close=True), (), {"failures": 2}),
        (falke(0), hit(1, close=True, crit=True), (), {"failures": 2, "state": "dying"}),
        (stable(), hit(1), (), {"state": "dying", "failures": 1, "wakes_in": 0}),
        (falke(18), hit("9 piercing"), (), {"bleed": "none"}),
        *[
            (falke(17), hit("1 slashing"), (face,), {"bleed": b})
            for face, b in [(25, "major"), (26, "bleed"), (75, "bleed"), (76, "none")]
        ],
        (falke(17, bleed="major"), hit("1 piercing"), (50,), {"bleed": "major"}),
        (falke(), hit("5 cold"), (5,), {"conditions": ()}),
        (falke(5, bleed="bleed", dr=9, temp_hp=9), StartTurn(), (), {"hp": 4, "temp_hp": 9}),
        (falke(1, max_hp=2, bleed="major"), StartTurn(), (4,), {"state": "dying", "failures": 0, "saves_due": 0}),
        (falke(0, bleed="major"), StartTurn(), (), {"failures": 1, "saves_due": 1}),
        (stable(bleed="bleed"), StartTurn(), (), {"state": "stable", "failures": 1, "saves_due": 0}),
        (stable(bleed="bleed", failures=2), StartTurn(), (), {"state": "dead"}),
        (falke(0), DeathSave(), (9,), {"failures": 1}),
        (falke(0, exhaustion=4), DeathSave(), (10,), {"successes": 1}),
        (falke(0, failures=2), DeathSave(), (1,), {"state": "dead", "failures": 3}),
        (
            falke(0, successes=2, failures=1),
            DeathSave(),
            (12, 4),
            {"state": "stable", "hp": 0, "failures": 0, "wakes_in": 4},
        ),
        (falke(0, failures=2), DeathSave(), (20,), {"hp": 1, "state": "conscious", "failures": 0}),
        (falke(0), Stabilize(), (9,), {"state": "dying"}),
        (falke(0, bleed="bleed"), Stabilize(), (10, 1), {"state": "stable", "bleed": "bleed"}),
        (falke(30), heal(99), (), {"hp": 34}),
        (falke(0, failures=2, bleed="bleed"), heal(12), (), {"hp": 12, "failures": 0, "bleed": "bleed"}),
        (falke(0), heal(9, "natural"), (), {"hp": 0, "state": "dying"}),
        (falke(12), heal(source="second_wind"), (7,), {"hp": 14, "used": WINDED}),
        (falke(20), heal(source="get_in_the_fight"), (7,), {"hp": 24}),
        (falke(temp_hp=5), heal(3, "temp"), (), {"temp_hp": 5}),
        (falke(12), heal(source="ifak"), (15, 4), {"hp": 16}),
        (falke(12, bleed="major"), heal(source="IFAK"), (14,), {"hp": 12, "bleed": "none"}),
        (
            falke(0, bleed="bleed", failures=2),
            heal(source="ifak"),
            (2,),
            {"state": "stable", "failures": 0, "bleed": "none"},
        ),
        (falke(0), heal(source="trauma_kit", roll=15), (9,), {"hp": 9}),
        (falke(0), heal(5, "trauma_kit"), (), {"hp": 5}),
        (falke(8), heal(source="Liquid Skin Patch"), (3, 4), {"hp": 15}),
        *[(falke(bleed="major"), heal(source=item), (), {"bleed": "none"}) for item in ("quick_clot", "tourniquet")],
        (falke(1), heal(source="morphine"), (2,) * 6, {"hp": 13}),
        (stable(), heal(source="epinephrine"), (1,) * 6, {"hp": 6, "wakes_in": 0}),
        (falke(0), heal(source="smelling_salts"), (), {"hp": 18}),
        (falke(16), rest("short", hit_dice=3), (10, 10, 10), {"hp": 28, "hit_dice": 0}),
        (falke(33), rest("short", hit_dice=3), (5,), {"hp": 34, "hit_dice": 2}),
        (falke(8, used=WINDED), rest("short", hit_dice=1), (), {"hit_dice": 3, "used": ()}),
        (falke(30, con=1), rest("short", hit_dice=1, rolls=(2,)), (), {"hp": 30, "hit_dice": 2}),
        (
            falke(1, level=1, hit_dice=0, exhaustion=2, temp_hp=4),
            rest("long"),
            (),
            {"hp": 34, "hit_dice": 1, "exhaustion": 1, "temp_hp": 0},
        ),
        (stable(level=5, hit_dice=0), rest("long"), (), {"hp": 34, "hit_dice": 2}),
        (stable(), rest("wait", 2), (), {"hp": 0, "wakes_in": 1}),
        (stable(), rest("sleepless"), (), {"hp": 1, "state": "conscious"}),
        (falke(0, state="dead", failures=3), Correct(hp=5), (), {"state": "conscious", "failures": 0}),
        (falke(), Correct(hp=0), (), {"state": "dying"}),
        (falke(), Correct(max_hp=20), (), {"hp": 20}),
        (falke(), Correct(state="stable"), (2,), {"hp": 0, "wakes_in": 2}),
        (falke(0), Correct(tracks={"failures": 3}), (), {"state": "dead"}),
    ],
)
def test_each_rule(before, action, faces, after):
    assert has(play(before, action, *faces), **after)


@pytest.mark.parametrize(
    ("house", "before", "action", "faces", "after"),
    [
        ({"natural_20": "yellow"}, falke(0), DeathSave(), (20,), {"hp": 18}),
        ({"second_wind": "full"}, falke(12), heal(source="second_wind"), (7,), {"hp": 22}),
        ({"long_rest": "divided"}, falke(12), rest("long"), (), {"hp": 16}),
        ({"bleed_at_zero": "harmless"}, falke(0, bleed="bleed"), StartTurn(), (), {"failures": 0, "saves_due": 1}),
    ],
)
def test_each_house_rule(house, before, action, faces, after):
    assert has(play(before, action, *faces, **house), **after)


@pytest.mark.parametrize(
    ("before", "action", "why"),
    [
        (falke(0, state="dead"), heal(5), "is dead"),
        (falke(), DeathSave(), "is conscious"),
        (stable(), Stabilize(), "already stable"),
        (falke(8), heal(source="second_wind"), "only “if I am not Red”"),
        (falke(20, used=WINDED), heal(source="second_wind"), "has used Second Wind"),
        (falke(17), heal(source="get_in_the_fight"), "Green or Yellow"),
        (falke(8), heal(source="ifak"), "Nothing was used up"),
        (falke(), heal(source="morphine"), "unhurt"),
        (falke(0), heal(source="tourniquet"), "not bleeding"),
        (falke(1), heal(source="epinephrine"), "only at 0 HP"),
        (falke(0), heal(4, "temp"), "unconscious"),
        (falke(5), heal(source="stim_pack"), "needs an amount"),
        (falke(20), rest("short", hit_dice=4), "3 Hit Dice left"),
        (falke(0), rest("long"), "dying"),
        (falke(bleed="bleed"), rest("wait", 1), "bleeding"),
        (falke(level=20), LevelUp(), "highest"),
        (falke(), Correct(hp=35), "above the maximum"),
        (falke(), Correct(hp=3, state="dead"), "Nobody is dead"),
        (falke(), Correct(tracks={"failures": 1}), "conscious has no"),
        (falke(0, state="dead"), Correct(tracks={"successes": 3}), "bring them back"),
    ],
)
def test_what_the_rules_forbid(before, action, why):
    with pytest.raises(Refused, match=why):
        play(before, action)


@pytest.mark.parametrize(
    ("type_", "name"),
    [("cold", "Slowed"), ("electrical", "Paralyzed"), ("flash", "Blinded"), ("sound", "Deafened"), ("stun", "Stunned")],
)
def test_a_timed_condition_counts_down_at_the_end_of_a_turn_and_ends_with_a_rest(type_, name):
    struck = play(falke(), hit(f"5 {type_}"), 4, 2)
    once = play(struck, EndTurn())
    assert [str(c) for sheet in (struck, once) for c in sheet.conditions] == [f"{name} (2 rounds)", f"{name} (1 round)"]
    assert play(once, EndTurn()).conditions == play(struck, rest("wait", 1)).conditions == ()


@pytest.mark.parametrize("type_", ["poison", "radiation"])
def test_poison_outlasts_a_rest_and_exhaustion_3_hampers_the_save(type_):
    poisoned = play(falke(exhaustion=3), hit(f"5 {type_}"), 20, 4)
    assert [c.name for c in play(poisoned, rest("long")).conditions] == ["Poisoned"]


def test_the_helper_brings_their_own_level_bonus_and_exhaustion():
    assert play(falke(9), heal(source="ifak"), 12, 1, 1, 1, actor=falke(level=14, wis=16)).hp == 15
    assert play(falke(0), Stabilize(), 19, 9, actor=falke(17)).state == "dying"
    with pytest.raises(Refused, match="cannot help"):
        play(falke(0), heal(5), actor=stable())


def test_exhaustion_4_only_warns():
    tired = falke(8, exhaustion=2)
    assert (tired.max_hp, len(describing.status(tired).warnings)) == (34, 1)
