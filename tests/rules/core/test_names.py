import pytest

from rules.core import names
from rules.core.refusal import Refused


def found(typed, *roster, in_fight=()):
    """The characters that a typed list of targets means."""
    everyone = dict(enumerate(roster, 1))
    nearby = {id_: name for id_, name in everyone.items() if name in in_fight}
    return [everyone[id_] for part in names.split(typed) for id_ in names.find_all(part, everyone, nearby)]


@pytest.mark.parametrize("typed", ["RENÉ O'NEIL", "rene o'neil", "RenéO'Neil", "René ONeil", "René  O’Neil"])
def test_a_name_matches_whatever_its_case_accents_spacing_or_apostrophes(typed):
    assert found(typed, "Doc", "René O'Neil") == ["René O'Neil"]


def test_a_prefix_matches_if_only_one_name_has_it():
    assert found("fal", "Falke", "Fargo") == ["Falke"]
    with pytest.raises(Refused, match="Falke or Fargo"):
        found("fa", "Falke", "Fargo")


def test_a_whole_name_is_not_taken_for_the_prefix_of_another():
    assert found("Doc", "Doctor", "Doc") == ["Doc"]


def test_a_number_must_match_whole():
    with pytest.raises(Refused, match="Nobody is named"):
        found("Guard 1", "Guard 12")


def test_on_an_encounters_second_run_the_bare_name_is_the_one_in_the_fight_and_the_first_is_number_1():
    assert found("Sniper, Sniper 1", "Sniper", "Sniper 2", in_fight=["Sniper 2"]) == ["Sniper 2", "Sniper"]


def test_a_list_takes_names_and_ranges():
    guards = [f"Guard {n}" for n in (1, 2, 3, 4, 12)]
    assert found("Doc, Guard 1-3", *guards, "Doc") == ["Doc", "Guard 1", "Guard 2", "Guard 3"]


def test_one_unknown_name_refuses_a_whole_range():
    with pytest.raises(Refused, match="Guard 2"):
        found("Guard 1-3", "Guard 1", "Guard 3")


def test_a_range_has_at_most_25_targets():
    guards = [f"Guard {n}" for n in range(1, 27)]
    assert found("Guard 2-26", *guards) == guards[1:]
    with pytest.raises(Refused, match="at most 25"):
        found("Guard 1-26", *guards)


def test_numbering_goes_on_from_the_highest_that_exists():
    assert names.numbered("Guard", 2, ["Guard 1", "Guard 9", "Sniper 12"]) == ["Guard 10", "Guard 11"]


def test_a_name_has_at_most_32_characters():
    assert names.new_name("x" * 32, []) == "x" * 32
    with pytest.raises(Refused, match="32"):
        names.new_name("x" * 33, [])


@pytest.mark.parametrize(
    ("name", "why"),
    [("Me", "keyword"), ("party", "keyword"), ("Doc, Jr", "comma"), ("Doc · Jr", "·"), ("Unit 1-3", "range")],
)
def test_a_name_cannot_read_as_another_way_of_choosing_targets(name, why):
    with pytest.raises(Refused, match=why):
        names.new_name(name, [])


def test_a_name_cannot_match_one_that_is_taken():
    with pytest.raises(Refused, match="already"):
        names.new_name("rene", ["René"])
