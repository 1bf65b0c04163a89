import pytest

from rules.fifth.actions import Save
from tests.rules.play import hit, lost, report_of
from tests.rules.sheets import having, mark, operator
from tests.rules.shooting import ADVANTAGE, DISADVANTAGE


def passes_from(face, sheet, ability, first=()):
    """Whether this is the lowest face that passes DC 14. `first` is rolled before it."""
    below, at = (report_of(sheet, Save(ability=ability, dc=14), *first, each).headline for each in (face - 1, face))
    return "fail" in below and "pass" in at


@pytest.mark.parametrize(("ability", "face"), [("con", 12), ("wis", 15)])
def test_a_save_adds_its_modifier_and_passes_on_the_dc(ability, face):
    assert passes_from(face, operator(con=14, wis=9), ability)


def test_only_an_operator_adds_proficiency_to_a_dex_save():
    assert passes_from(9, operator(dex=14, level=5), "dex") and passes_from(12, mark(dex=14), "dex")


@pytest.mark.parametrize("ability", ["dex", "con", "wis"])
def test_a_typed_save_bonus_replaces_the_default_even_when_it_is_0(ability):
    assert passes_from(14, operator(**{ability: 18, f"{ability}_save": 0}), ability)


def test_a_natural_20_does_not_pass_a_save_by_itself():
    assert "fail" in report_of(operator(), Save(ability="con", dc=21), 20).headline


def test_a_passed_save_halves_the_damage_before_dr():
    blast = hit(11, save="con", dc=13)
    assert [lost(mark(dr=2), blast, face) for face in (12, 13)] == [9, 3]


@pytest.mark.parametrize(("cover", "face"), [("Half cover", 12), ("Three-quarters cover", 9), ("Full cover", 9)])
def test_cover_helps_dex_saves_and_no_others(cover, face):
    covered = having(mark(), cover)
    assert passes_from(face, covered, "dex") and passes_from(14, covered, "con")
    assert [lost(covered, hit(10, save="dex", dc=14), each) for each in (face - 1, face)] == [10, 5]


def test_dodging_gives_advantage_on_dex_saves():
    dodging = having(mark(), "Dodging")
    assert [lost(dodging, hit(10, save="dex", dc=13), *ADVANTAGE, face) for face in (12, 13)] == [10, 5]


@pytest.mark.parametrize("name", ["Slowed", "Stunned", "Paralyzed", "Unconscious"])
def test_the_slowed_and_the_helpless_fail_dex_saves_but_roll_the_others(name):
    sheet = having(mark(), name)
    assert (lost(sheet, hit(10, save="dex", dc=1)), lost(sheet, hit(10, save="con", dc=13), 20)) == (10, 5)


def test_someone_at_0_hp_fails_dex_saves():
    assert "fail" in report_of(operator(0), Save(ability="dex", dc=1)).headline


def test_exhaustion_gives_disadvantage_on_saves_from_level_3_with_the_codes_share():
    assert passes_from(14, operator(25), "con")
    assert passes_from(14, operator(25, exhaustion=1), "con", DISADVANTAGE)


@pytest.mark.parametrize(("ability", "level"), [("wis", 2), ("dex", 4), ("con", 5)])
def test_shaken_gives_disadvantage_on_each_save_from_its_level(ability, level):
    assert passes_from(14, mark(stress=50, shaken=level - 1), ability)
    assert passes_from(14, mark(stress=50, shaken=level), ability, DISADVANTAGE)
