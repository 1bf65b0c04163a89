import pytest

from rules.core.attacks import RemoveWeapon
from rules.core.refusal import Refused
from rules.triage.actions import AddWeapon, Reload, Resupply
from tests.rules.play import play, rest
from tests.rules.sheets import operator
from tests.rules.shooting import after_firing, fire, gun, loaded, shooter


def rounds(sheet):
    """The rounds in the weapon, and in each spare."""
    return loaded(sheet), sorted(sheet.weapons[0].pouch)


@pytest.mark.parametrize(
    ("mode", "faces", "spent"),
    [("single", (2,), 1), ("single", (10, 4), 1), ("burst", (2,), 3), ("burst", (10, 4), 3), ("auto", (3, 2), 5)],
)
def test_each_mode_spends_its_rounds_hit_or_miss(mode, faces, spent):
    assert loaded(after_firing(shooter(gun(magazine=30)), *faces, mode=mode)) == 30 - spent


def test_suppressing_spends_1d4_plus_2_rounds_on_each_target():
    assert loaded(after_firing(shooter(gun(magazine=30)), 1, 4, targets=2, mode="suppress")) == 21


def test_a_volley_fires_what_is_left_and_hits_no_more_often():
    nearly_empty = shooter(gun(magazine=30, loaded=2))
    assert fire(19, 4, 4, by=nearly_empty, mode="burst") == 11
    assert loaded(after_firing(nearly_empty, 2, mode="burst")) == 0


def test_an_empty_weapon_is_refused():
    with pytest.raises(Refused, match="empty"):
        fire(by=shooter(gun(magazine=30, loaded=0)))


def test_spares_that_are_not_counted_never_run_out():
    sheet = shooter(gun(magazine=30))
    for _ in range(3):
        sheet = play(after_firing(sheet, 2), Reload(name="Gun"))
        assert loaded(sheet) == 30


def test_reloading_swaps_in_the_fullest_spare_and_keeps_the_old_magazine():
    assert rounds(play(shooter(gun(magazine=30, spares=3, loaded=4, pouch=[9, 25, 12])), Reload())) == (25, [4, 9, 12])


def test_an_empty_magazine_is_not_kept():
    assert rounds(play(shooter(gun(magazine=30, spares=2, loaded=0)), Reload())) == (30, [30])


def test_there_is_no_reloading_once_the_spares_are_gone():
    with pytest.raises(Refused, match="spare"):
        play(shooter(gun(magazine=30, spares=2, loaded=0, pouch=[])), Reload())


def test_a_resupply_refills_every_weapon_and_its_spares():
    spent = [gun(magazine=30, spares=2, loaded=3, pouch=[7]), gun(name="Frag", blast=True, magazine=2, loaded=0)]
    after = play(operator(weapons=spent), Resupply())
    assert (rounds(after), after.weapons[1].loaded) == ((30, [30, 30]), 2)


def test_a_rest_refills_no_ammunition():
    assert rounds(play(shooter(gun(magazine=30, spares=2, loaded=3, pouch=[7])), rest("long"))) == (3, [7])


def test_a_new_weapon_replaces_one_of_its_name():
    after = play(shooter(), AddWeapon(weapon=gun("2d6")))
    assert [(weapon.name, weapon.damage) for weapon in after.weapons] == [("Gun", "2d6")]


def test_removing_a_weapon_leaves_the_others():
    after = play(operator(weapons=[gun(), gun(name="Pistol")]), RemoveWeapon(name="Gun"))
    assert [weapon.name for weapon in after.weapons] == ["Pistol"]


def test_a_sheet_holds_ten_weapons():
    full = play(operator(weapons=[gun(name=f"Gun {n}") for n in range(9)]), AddWeapon(weapon=gun(name="Tenth")))
    with pytest.raises(Refused, match="10 weapons"):
        play(full, AddWeapon(weapon=gun(name="Eleventh")))
