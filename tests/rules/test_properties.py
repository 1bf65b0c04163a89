import random

from hypothesis import given
from hypothesis import strategies as st

from rules.core import describing, playing
from rules.core.actions import EndTurn, StartTurn
from rules.core.house import House
from rules.core.order import Order
from rules.core.refusal import Refused
from rules.core.rolling.damage_types import MODERN
from rules.core.rolling.dice import Dice
from rules.fifth.actions import DeathSave, LevelUp, Stabilize
from rules.triage.sheet import TriageSheet
from rules.triage.sources import SOURCES
from rules.wounds.actions import AddWound, Treat
from rules.wounds.sheet import WoundsSheet
from tests.dice import Loaded
from tests.rules.play import heal, hit, rest, situation

AMOUNTS = ["0", "1", "3", "1d4", "2d6+3", "4d10"]
NEVER_REFUSED_THE_LIVING = [*map(hit, AMOUNTS), heal(1), StartTurn(), EndTurn()]

amounts = st.sampled_from(AMOUNTS)
hits = st.builds(
    lambda a, t, crit: hit(f"{a} {t}", crit=crit), amounts, st.sampled_from(["", *MODERN.names]), st.booleans()
)
actions = st.one_of(
    hits,
    st.builds(hit, amounts),
    st.builds(heal, st.none() | amounts, st.sampled_from([None, *SOURCES])),
    st.builds(rest, st.sampled_from(["short", "long", "sleepless", "wait"]), hit_dice=st.integers(0, 1)),
    st.sampled_from([StartTurn(), EndTurn(), DeathSave(), Stabilize(), LevelUp(), Treat(), AddWound(wound="roll")]),
)
sheets = st.integers(1, 40).flatmap(
    lambda top: st.sampled_from([TriageSheet, WoundsSheet]).map(lambda game: game(name="x", hp=top, max_hp=top))
)
houses = st.builds(House, **{name: st.from_type(field.annotation) for name, field in House.model_fields.items()})


@given(sheets, st.lists(actions, min_size=10, max_size=40), houses, st.integers())
def test_any_run_of_actions_keeps_a_sheet_sound_and_replays_from_its_dice(sheet, run, house, seed):
    chance = random.Random(seed)
    for action in [*run, hit(1)]:
        dice = Dice(chance)
        try:
            after, report = playing.apply(sheet, action, situation(dice, house))
        except Refused:
            assert sheet.dead or action not in NEVER_REFUSED_THE_LIVING
            continue
        assert 0 <= after.hp <= after.max_hp
        assert after.dead or not sheet.dead
        assert (describing.status(after).shade.colour == 0x010101) == after.dead
        assert after.dead or describing.status(after).shade == next(
            shade for top, shade in after.bands() if after.hp <= top
        )
        again = Dice(Loaded(), dice.faces)
        assert playing.apply(sheet, action, situation(again, house)) == (after, report)
        sheet = after


@given(st.lists(st.tuples(st.sampled_from(["join", "leave", "next", "next"]), st.integers(1, 5), st.integers(1, 4))))
def test_nobody_starts_two_turns_in_a_round_and_joining_never_moves_the_turn(moves):
    order, started = Order(), []
    for move, id_, initiative in moves:
        acting = order.acting
        if move == "join":
            order = order.joining(id_, initiative, 0)
            assert order.acting == acting
        elif move == "leave":
            order = order.without(id_)
        elif order.places:
            order = order.advanced(dead=())
            started.append((order.round, order.acting))
    assert len(started) == len(set(started))


def test_ties_go_to_the_higher_bonus_then_to_who_joined_first_and_the_dead_are_skipped():
    order = Order().joining(1, 9, 0).joining(2, 9, 0).joining(3, 9, 2)
    assert order.ids == [3, 1, 2]
    assert order.advanced(dead={1}).advanced(dead={1}).acting == 2
