import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refused
from rules.core.rolling.amount import parse
from rules.core.rolling.dice import Dice
from tests.dice import Loaded


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("7", (), 7, "7"),
        ("2D6 + 3", (4, 5), 12, "2d6+3 (4, 5) = 12"),
        ("d8", (6,), 6, "1d8 (6) = 6"),
        ("4d6kh3", (1, 4, 5, 6), 15, "4d6kh3 (1 dropped, 4, 5, 6) = 15"),
        ("4d6dl1", (3, 3, 5, 6), 14, "4d6dl1 (3 dropped, 3, 5, 6) = 14"),
        ("2d20kl1", (18, 4), 4, "2d20kl1 (18 dropped, 4) = 4"),
        *[(f"1d8{dash}1", (5,), 4, "1d8−1 (5) = 4") for dash in "-−–—"],
        ("1d4-5", (2,), 0, "1d4−5 (2) = −3, counted as 0"),
        ("1d8+1d6 [fire]", (2, 3), 5, "1d8+1d6 (2, 3) = 5"),
    ],
)
def test_dice_are_rolled_whole_and_show_each_face(text, faces, total, shown):
    roll = parse(text).roll(Dice(Loaded(*faces)), "test")
    assert (roll.total, roll.text) == (total, shown)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *[(text, "can't read") for text in ("4d6 drop lowest", "1d1e1", "2d6 3", "", "2d", "1.5", "٣")],
        ("-7", "/heal gives it back"),
        ("999999d999999", "200 dice"),
        ("101d6+100d6", "at most 200"),
        ("1d0", "1,000 sides"),
        ("1d1001", "1,000 sides"),
        ("10000", "9,999"),
        ("1+" * 50 + "1", "100 characters"),
        ("2d6 banana", "not a damage type"),
        ("2d6kh3", "Keep from 1 to 2"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, why):
    with pytest.raises(Refused, match=why):
        parse(text)


def test_the_limits_themselves_are_allowed():
    assert parse("200d1000+9999").roll(Dice(Loaded(*[1000] * 200)), "test").total == 209_999


def test_a_critical_hit_doubles_the_dice_and_not_the_modifier():
    assert parse("2d6+3").roll(Dice(Loaded(1, 2, 3, 4)), "test", crit=True).total == 13
    assert parse("7").roll(Dice(Loaded()), "test", crit=True).total == 7


@given(st.text() | st.text("0123456789dD+-− khl", max_size=12))
def test_any_text_is_rolled_whole_or_refused(text):
    with suppress(Refused):
        amount = parse(text)
        assert amount.roll(Dice(random.Random(0)), "test").total >= 0
        assert parse(str(amount)).terms == amount.terms
        written = iter(map(int, re.findall("[0-9]+", str(amount))))
        assert all(int(number) in written for number in re.findall("[0-9]+", text))
