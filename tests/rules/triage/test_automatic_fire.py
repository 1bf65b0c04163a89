import pytest

from rules.core.refusal import Refused
from tests.rules.play import play, play_on
from tests.rules.sheets import conditions, having, mark, operator
from tests.rules.shooting import ADVANTAGE, DISADVANTAGE, after_firing, fire, gun, hits_from, loaded, shooter, shot

CARBINE = shooter(gun("1d8+2"))


def sets(count):
    return [4] * count


def test_a_single_shot_is_one_set_of_dice_however_well_it_hits():
    assert fire(19, 4, by=CARBINE) == 9


@pytest.mark.parametrize(("face", "count"), [(13, 1), (14, 2), (18, 2), (19, 3)])
def test_a_burst_adds_a_set_of_dice_but_no_bonus_for_each_full_5_over_the_ac(face, count):
    assert fire(face, *sets(count), by=CARBINE, mode="burst") == 4 * count + 5


def test_cover_counts_against_a_bursts_extra_sets():
    covered = having(mark(), "Half cover")
    assert fire(15, *sets(1), by=CARBINE, at=covered, mode="burst") == 9
    assert fire(16, *sets(2), by=CARBINE, at=covered, mode="burst") == 13


def test_a_burst_hits_at_most_three_times():
    assert fire(10, *sets(3), by=CARBINE, mode="burst", bonus=20) == 17


def test_a_critical_burst_doubles_every_set():
    assert fire(20, *sets(6), by=CARBINE, mode="burst") == 29


@pytest.mark.parametrize(("d4", "bonus", "count"), [(3, 0, 3), (2, 20, 4), (4, 20, 6)])
def test_a_volley_has_extra_sets_up_to_its_1d4_plus_2_rounds(d4, bonus, count):
    assert fire(d4, 19, *sets(count), by=CARBINE, mode="auto", bonus=bonus) == 4 * count + 5


@pytest.mark.parametrize(("mode", "rounds"), [("burst", ()), ("auto", (1,))])
@pytest.mark.parametrize(("band", "penalty"), [(1, 0), (2, 5), (3, 15), (4, 25)])
def test_automatic_fire_takes_a_further_5_for_each_band_past_the_first(mode, rounds, band, penalty):
    assert hits_from(10, rounds + DISADVANTAGE * (band > 1), mode=mode, range=band, bonus=penalty)


def test_a_volley_meets_dr_and_checks_for_bleed_once():
    after = play(operator(50, dr=2, ac=14), shot(mode="burst"), 19, 2, 2, 2, 50, actor=shooter())
    assert (after.hp, after.bleed) == (43, "bleed")


def test_a_volley_at_the_dying_is_one_failure():
    assert play(operator(0, ac=14), shot(mode="burst"), *ADVANTAGE, 19, 2, 2, 2, 99, actor=shooter()).failures == 1


@pytest.mark.parametrize(
    ("faces", "losses"), [((1, 8, 1, 1, 13, 2, 1, 18, 3), [4, 5, 6]), ((1, 7, 1, 12, 1, 17), [0, 0, 0])]
)
def test_each_later_target_of_a_spray_is_5_harder_to_hit(faces, losses):
    after = play_on([mark()] * 3, shot(mode="auto", bonus=2), *faces, actor=shooter()).sheets
    assert [999 - sheet.hp for sheet in after] == losses


def test_each_later_volley_of_a_riddle_is_5_worse():
    assert fire(*(1, 7), *(1, 12), *(1, 17), mode="auto", volleys=3, bonus=2) == 0
    assert fire(*(1, 8, 1), *(1, 13, 2), *(1, 18, 3), mode="auto", volleys=3, bonus=2) == 15


def test_each_volley_of_a_riddle_meets_dr_by_itself():
    assert fire(*(1, 10, 4), *(1, 15, 4), at=mark(dr=2), mode="auto", volleys=2) == 10


@pytest.mark.parametrize(("targets", "options"), [(4, {}), (1, {"volleys": 4}), (4, {"mode": "suppress"})])
def test_volleys_and_targets_are_limited_by_the_dex_modifier(targets, options):
    with pytest.raises(Refused, match="at most 3"):
        after_firing(shooter(), targets=targets, **{"mode": "auto", **options})


def test_anyone_can_fire_one_volley():
    assert fire(1, 14, 4, by=shooter(dex=8), mode="auto") == 3


@pytest.mark.parametrize("mode", ["single", "burst"])
def test_a_single_shot_or_a_burst_has_one_target(mode):
    with pytest.raises(Refused, match="one target"):
        after_firing(shooter(), targets=2, mode=mode)


def test_an_attack_is_a_spray_or_a_riddle_but_not_both():
    with pytest.raises(Refused, match="not both"):
        after_firing(shooter(dex=20), targets=2, mode="auto", volleys=2)


def test_a_riddle_ends_when_the_magazine_does():
    assert loaded(after_firing(shooter(gun(magazine=8)), *(4, 2), *(4, 2), mode="auto", volleys=3)) == 0


def test_suppressing_rolls_no_attack_and_suppresses_each_target_for_a_round():
    after = play_on([mark()] * 2, shot(mode="suppress"), 1, 4, actor=shooter()).sheets
    assert [(sheet.hp, conditions(sheet)) for sheet in after] == [(999, {"Suppressed": 1})] * 2
