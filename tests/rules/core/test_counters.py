import pytest

from rules.core.actions import RemoveCounter, SetCounter, UseCounter
from rules.core.refusal import Refused
from tests.rules.play import play, rest
from tests.rules.sheets import adventurer, operator


@pytest.fixture(params=[operator, adventurer])
def sheet(request):
    """They have 3 uses of Surge."""
    return play(request.param(), SetCounter(name="Surge", max=3))


def left(sheet):
    return {counter.name: counter.left for counter in sheet.counters}


def test_a_counter_starts_full_and_a_use_spends_one(sheet):
    assert (left(sheet), left(play(sheet, UseCounter(name="Surge")))) == ({"Surge": 3}, {"Surge": 2})


def test_no_more_can_be_spent_than_is_left(sheet):
    assert left(play(sheet, UseCounter(name="Surge", count=3))) == {"Surge": 0}
    with pytest.raises(Refused, match="3 Surge left"):
        play(sheet, UseCounter(name="Surge", count=4))


@pytest.mark.parametrize(
    ("refill", "rests"), [(None, ["long"]), ("long", ["long"]), ("short", ["short", "long"]), ("never", [])]
)
def test_a_counter_is_refilled_by_its_kind_of_rest(sheet, refill, rests):
    spent = play(play(sheet, SetCounter(name="Luck", max=2, refill=refill)), UseCounter(name="Luck", count=2))
    after = {length: left(play(spent, rest(length)))["Luck"] for length in ("short", "long", "sleepless", "wait")}
    assert after == {length: 2 if length in rests else 0 for length in after}


def test_a_removed_counter_cannot_be_used(sheet):
    gone = play(sheet, RemoveCounter(name="Surge"))
    with pytest.raises(Refused, match="no counter"):
        play(gone, UseCounter(name="Surge"))


def test_a_sheet_holds_twenty_counters(sheet):
    for n in range(19):
        sheet = play(sheet, SetCounter(name=f"Spell {n}", max=1))
    with pytest.raises(Refused, match="20 counters"):
        play(sheet, SetCounter(name="Luck", max=1))
