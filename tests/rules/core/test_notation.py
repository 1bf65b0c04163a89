"""Dice as people write them."""

import random
import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refused
from rules.core.rolling.amount import parse
from rules.core.rolling.dice import Dice
from tests.dice import Loaded


class Same:
    """Every die shows its highest face, or its lowest, until that has gone on for too long."""

    def __init__(self, pick):
        self.pick, self.rolled = pick, 0

    def randint(self, low, high):
        self.rolled += 1
        assert self.rolled < 50_000, "the dice never stop"
        return self.pick(low, high)


def total(text, *faces, **options):
    loaded = Loaded(*faces)
    roll = parse(text).roll(Dice(loaded), "test", **options)
    assert not loaded.faces
    return roll.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d8 Force + 2d8 Piercing", (4, 5, 5, 6), 20),
        ("1d20 plus 5", (9,), 14),
        ("5d6 Bang + 5d6 Flash", (1, 2, 3, 4, 5) * 2, 30),
        ("1d4 fire + 1d20 cold + 1d6 fire", (4, 20, 6), 30),
        ("2d6[fire]+3", (1, 2), 6),
        ("(1d8+4)*2", (5,), 18),
        *[(f"2d8{times}3", (1, 2), 9) for times in (" x ", "x", " X ", "*", " × ")],
        ("12/2", (), 6),
        ("7/2", (), 3),
        ("1d4/2", (1,), 0),
        ("7/2*2", (), 6),
        ("2+3*4", (), 14),
        ("20-6/2", (), 17),
        ("20-(6-2)", (), 16),
        ("1d8 + -1", (5,), 4),
        ("1d8 - -1", (5,), 6),
        ("7 (2d4+2)", (1, 1), 4),
        ("7 (2d4 + 2) piercing", (4, 4), 10),
        ("2d20kh+5", (3, 17), 22),
        ("2d20kl+5", (3, 17), 8),
        ("4d6k3", (1, 4, 5, 6), 15),
        ("4d6d1", (4, 1, 5, 6), 15),
        ("4d4ro<3", (3, 4, 4, 2, 1), 12),
        ("1d4ro<3", (1, 2), 2),
        ("1d6rr1", (1, 1, 1, 4), 4),
        ("3d6mi2", (1, 2, 5), 9),
        ("1d6!", (6, 6, 2), 14),
        ("2d6!+1", (5, 6, 3), 15),
        ("d%", (100,), 100),
        ("2d%+1", (100, 37), 138),
        ("+d20+5", (9,), 14),
        ("(((((1d6+1)))))", (3,), 4),
    ],
)
def test_each_form_is_rolled_as_it_is_meant_and_prints_as_it_parses(text, faces, expected):
    assert total(text, *faces) == expected
    amount = parse(text)
    assert parse(amount.written) == amount and total(amount.written, *faces) == expected


@pytest.mark.parametrize(
    ("text", "type_"),
    [
        *[(text, "piercing") for text in ("piercing 2d6+3", "2d6+3 piercing damage", "2d6+3 pierce", "2D6+3 PIERCING")],
        *[(text, "fire") for text in ("2d6[fire]+3", "2d6 fire + 3", "2d6 fire + 3 fire")],
        ("2d6+3 lightning", "electrical"),
        ("2d6+3 Bang", "sound"),
    ],
)
def test_one_type_is_read_wherever_and_however_it_is_written(text, type_):
    amount = parse(text)
    assert (str(amount), amount.type) == ("2d6+3", type_) and type_ in amount.written


def test_several_types_are_all_printed():
    amount = parse("5d6 Bang + 5d6 Flash")
    assert amount == parse("5d6 sound + 5d6 flash") != parse("5d6 flash + 5d6 sound")
    assert all("sound" in text and "flash" in text for text in (str(amount), amount.written))


def test_a_critical_hit_doubles_the_dice_of_every_part_and_inside_brackets():
    assert total("(1d8+4)*2", 1, 2, crit=True) == 14
    assert total("1d6 fire + 1d6+3 cold", 1, 2, 3, 4, crit=True) == 13


def test_division_rounds_down_below_zero_too():
    assert (total("(1d4-8)/2", 1, floor=False), total("(1d4-8)/2", 1)) == (-4, 0)


def test_a_total_of_a_million_is_allowed():
    assert total("1000*1000") == total("200d1000*5", *[1000] * 200) == 1_000_000


@pytest.mark.parametrize(
    "text",
    [
        *("((((((1d6+1))))))", "(" * 49 + "1" + ")" * 49),
        *("1000*1000+1", "200d1000*6", "9999*9999", "1d1000*1d1000*1d2", "9999*" * 19 + "9999", "1-9999*9999"),
        *("101d6 fire + 100d6 cold", "(101d6)+(100d6)", "1d1001!", "10000/2"),
        *("1/0", "1d6/(2-2)", "(1d6", "1d6)", "()", "1d6+", "1d6**2", "2d6 3", "1d6 1d6", "2d6kh3", "4d6d4"),
        *("fire", "2d6 fire cold", "2d6 banana", "2d6 fire + 1d6 banana", "2d6[fire", "1.5*2", "1e3"),
    ],
)
def test_what_is_unclear_or_past_a_limit_is_refused_before_any_die_is_rolled(text):
    with pytest.raises(Refused):
        parse(text).roll(Dice(Loaded()), "test")


def printed_and_read(amount):
    try:
        return parse(amount.written)
    except Refused as refusal:
        return refusal


def whole_or_refused(text, chance):
    started = time.process_time()
    with suppress(Refused):
        amount = parse(text)
        dice = Dice(chance)
        roll = amount.roll(dice, "test")
        assert 0 <= roll.total <= 1_000_000
        assert printed_and_read(amount) == amount
        assert amount.roll(Dice(Loaded(), dice.faces), "test") == roll
    assert time.process_time() - started < 1


@pytest.mark.parametrize("pick", [min, max])
@pytest.mark.parametrize(
    "text",
    ["1d1!", "200d2!", "200d1000!", "1d1000!*1000", "1d1rr1", "200d6rr1", "1d6rr<7", "6/(1d2-1)", "1d6mi9999*9999"],
)
def test_the_worst_luck_ends_and_stays_within_the_limits(text, pick):
    whole_or_refused(text, Same(pick))


numbers = st.integers(1, 9).map(lambda n: (str(n), n))
dice = st.builds(
    lambda count, sides, extra: (f"{count}d{sides}{extra}", sides if extra.startswith("k") else count * sides),
    st.integers(1, 4),
    st.sampled_from([4, 6, 20]),
    st.sampled_from(["", "", "kh", "kl1", "k1", "r1", "rr1", "ro<3", "mi2"]),
)


def sums(of):
    return st.builds(
        lambda a, sign, b, gap: (f"{a[0]}{gap}{sign}{gap}{b[0]}", a[1] + (b[1] if sign == "+" else -b[1])),
        of,
        st.sampled_from("+-−"),
        of,
        st.sampled_from(["", " "]),
    )


def scaled(of):
    return st.builds(
        lambda a, sign, n: (f"({a[0]}){sign}{n}", a[1] // n if sign == "/" else a[1] * n),
        of,
        st.sampled_from(["*", "x", "/"]),
        st.integers(1, 4),
    )


terms = numbers | dice
factors = terms | scaled(terms | sums(terms)) | sums(terms).map(lambda a: (f"({a[0]})", a[1]))
expressions = factors | sums(factors) | scaled(sums(factors))
types = st.sampled_from([" fire", "[cold]", " Bang", " pierce", " force damage"])
hits = st.lists(st.tuples(terms | scaled(terms), types), min_size=1, max_size=3).map(
    lambda parts: (" + ".join(text + type_ for (text, _), type_ in parts), sum(top for (_, top), _ in parts))
)


@given(expressions | hits)
def test_whatever_the_grammar_makes_is_worked_out_as_arithmetic_and_prints_as_it_parses(case):
    text, on_highest_faces = case
    amount = parse(text)
    assert parse(amount.written) == amount
    for printed in (text, amount.written, str(amount)):
        assert parse(printed).roll(Dice(Same(max)), "test", floor=False).total == on_highest_faces


scraps = st.sampled_from([*"0159d%!()[]+-*/x<># ", "kh", "dl", "rr", "ro", "mi", "999", " fire", "adv"])
slips = st.builds(
    lambda case, at, scrap, cut: case[0][: at % len(case[0])] + scrap + case[0][at % len(case[0]) + cut :],
    expressions | hits,
    st.integers(0, 99),
    scraps,
    st.integers(0, 1),
)


@given(slips | st.lists(scraps, max_size=30).map("".join) | st.text(), st.integers())
def test_any_slip_of_the_thumb_is_rolled_whole_or_refused_in_good_time(text, seed):
    whole_or_refused(text, random.Random(seed))
