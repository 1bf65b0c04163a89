import pytest

from rules.core.refusal import Refused
from rules.fifth.actions import Stabilize
from tests.rules.play import at_best, heal, hit, play, rest
from tests.rules.sheets import operator
from tests.rules.shooting import DISADVANTAGE, hits_from, shooter


def falke(hp=100, **fields):
    return operator(hp, **{"wis": 14, **fields})


def mind(sheet):
    return sheet.stress, sheet.shaken


def test_stress_damage_adds_itself_less_the_wis_score():
    assert mind(play(falke(stress=1), hit("20 stress"))) == (7, 0)


@pytest.mark.parametrize("amount", [14, 2])
def test_stress_damage_adds_at_least_1(amount):
    assert mind(play(falke(stress=6), hit(f"{amount} stress"))) == (7, 0)


def test_stress_ignores_dr_and_touches_no_hp():
    after = play(falke(dr=5, temp_hp=3), hit("20 stress"))
    assert (after.stress, after.hp, after.temp_hp) == (6, 100, 3)


def test_one_hit_can_both_wound_and_stress():
    after = play(falke(dr=5, temp_hp=3, stress=8), hit("9 acid + 16 stress"))
    assert (mind(after), after.hp, after.temp_hp) == ((10, 0), 99, 0)


def test_stress_costs_the_dying_no_failure():
    after = play(falke(0), hit("20 stress"))
    assert (after.failures, after.stress) == (0, 6)


@pytest.mark.parametrize(("multiple", "dc"), list(enumerate((12, 15, 20, 25, 30), 1)))
def test_each_multiple_of_wis_calls_for_a_save_at_its_dc(multiple, dc):
    brink = play(falke(wis_save=dc - 10, stress=14 * multiple - 2), hit("1 stress"))
    assert mind(play(brink, hit("1 stress"), 9)) == (14 * multiple, multiple)
    assert mind(play(brink, hit("1 stress"), 10)) == (14 * multiple, 0)


@pytest.mark.parametrize("multiple", range(1, 6))
def test_a_multiple_already_reached_calls_for_no_second_save(multiple):
    assert mind(play(falke(stress=14 * multiple), hit("1 stress"))) == (14 * multiple + 1, 0)


@pytest.mark.parametrize(("faces", "shaken"), [((9, 13, 18), 1), ((10, 13, 17), 3), ((10, 13, 18), 0)])
def test_several_multiples_at_once_are_saved_lowest_first(faces, shaken):
    assert mind(play(falke(), hit("56 stress"), *faces)) == (42, shaken)


def test_a_shaken_medic_has_disadvantage():
    assert play(operator(0), Stabilize(), 19, 7, actor=falke(stress=14, shaken=1)).state == "dying"


def test_only_the_broken_attack_at_disadvantage():
    assert hits_from(10, by=shooter(stress=50, shaken=4))
    assert hits_from(10, DISADVANTAGE, by=shooter(stress=50, shaken=5))


@pytest.mark.parametrize(
    ("multiple", "dice", "healed"),
    [(0, [6], 8), (1, [6], 8), (2, [4], 6), (3, [], 1), (4, [], 0), (5, [], 0), (6, [], 0)],
)
def test_a_short_rest_heals_stress_by_the_row_reached(multiple, dice, healed):
    before = falke(stress=14 * multiple + 13, shaken=min(multiple, 5))
    after, rolled = at_best(before, rest("short"))
    assert (rolled, mind(after)) == (dice, (before.stress - healed, before.shaken))


@pytest.mark.parametrize(
    ("multiple", "dice", "healed", "shaken"),
    [(0, [12], 13, 0), (1, [12], 14, 0), (2, [8], 10, 2), (3, [4], 6, 3), (4, [], 3, 4), (5, [], 0, 5), (6, [], 0, 5)],
)
def test_a_long_rest_heals_stress_by_the_row_reached(multiple, dice, healed, shaken):
    before = falke(stress=14 * multiple + 13, shaken=min(multiple, 5))
    after, rolled = at_best(before, rest("long"))
    assert (rolled, mind(after)) == (dice, (before.stress - healed, shaken))


@pytest.mark.parametrize(("stress", "after"), [(42, (41, 2)), (43, (42, 3))])
def test_shaken_falls_to_the_highest_multiple_still_reached(stress, after):
    assert mind(play(falke(stress=stress, shaken=3), rest("short"))) == after


def test_a_rest_never_raises_shaken():
    assert mind(play(falke(stress=43, shaken=1), rest("short"))) == (42, 1)


def test_a_low_wis_never_makes_a_rest_add_stress():
    assert mind(play(falke(wis=4, stress=3), rest("short"), 1)) == (3, 0)


@pytest.mark.parametrize("action", [rest("sleepless"), rest("wait", 24)], ids=["sleepless", "wait"])
def test_time_alone_heals_no_stress(action):
    assert mind(play(falke(stress=3), action)) == (3, 0)


@pytest.mark.parametrize(("amount", "left"), [(30, (40, 2)), (99, (0, 0))])
def test_counselling_heals_stress_and_not_hp(amount, left):
    after = play(falke(80, stress=70, shaken=5), heal(amount, "counselling"))
    assert (mind(after), after.hp) == (left, 80)


def test_counselling_needs_an_amount():
    with pytest.raises(Refused, match="amount"):
        play(falke(stress=70), heal(source="counselling"))


@pytest.mark.parametrize(("house", "amount", "stress"), [("typed", 22, 0), ("every_hit", 22, 6), ("every_hit", 2, 0)])
def test_a_house_may_have_the_damage_taken_add_stress(house, amount, stress):
    assert play(falke(dr=2), hit(amount), stress=house).stress == stress
