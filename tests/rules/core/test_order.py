import pytest

from rules.core.order import Order
from rules.core.refusal import Refused


def fight(*initiatives):
    """Combatants 1, 2, 3 and so on, before the first turn."""
    order = Order()
    for id_, initiative in enumerate(initiatives, 1):
        order = order.joining(id_, initiative, 0)
    return order


def in_the_second_turn():
    """Combatant 2 is acting, and 3 and 4 are still to come."""
    return fight(20, 15, 10, 5).advanced(dead=()).advanced(dead=())


def turns(order, count, dead=()):
    """The round of each of the next turns, and who takes it."""
    return [((order := order.advanced(dead)).round, *order.active) for _ in range(count)]


def test_the_first_turn_begins_round_1_and_each_round_goes_from_the_highest_down():
    assert turns(fight(5, 20, 10), 4) == [(1, 2), (1, 3), (1, 1), (2, 2)]


def test_dex_breaks_a_tie_only_between_equal_bonuses():
    order = Order().joining(1, 10, 2, agility=14).joining(2, 10, 2, agility=15).joining(3, 10, 3, agility=8)
    assert order.ids == [3, 2, 1]


def test_someone_who_joins_below_the_current_turn_acts_this_round():
    assert turns(in_the_second_turn().joining(5, 12, 0), 2) == [(1, 5), (1, 3)]


def test_someone_who_joins_above_the_current_turn_waits_for_the_next_round():
    assert turns(in_the_second_turn().joining(5, 30, 0), 3) == [(1, 3), (1, 4), (2, 5)]


def test_someone_yet_to_act_who_is_raised_past_the_current_turn_goes_next():
    assert turns(in_the_second_turn().joining(4, 30, 0), 3) == [(1, 4), (1, 3), (2, 4)]


def test_lowering_whoever_is_acting_neither_moves_nor_repeats_their_turn():
    order = in_the_second_turn().joining(2, 1, 0)
    assert (order.acting, turns(order, 3)) == (2, [(1, 3), (1, 4), (2, 1)])


def test_removing_someone_else_leaves_the_turn_where_it_is():
    order = in_the_second_turn().without(1).without(3)
    assert (order.acting, turns(order, 2)) == (2, [(1, 4), (2, 2)])


def test_removing_whoever_is_acting_costs_nobody_else_a_turn():
    assert turns(in_the_second_turn().without(2), 3) == [(1, 3), (1, 4), (2, 1)]


def test_a_group_shares_one_turn():
    order = fight(20, 5).joining(3, 10, 0, group=1).joining(4, 10, 0, group=1)
    assert turns(order, 3) == [(1, 1), (1, 3, 4), (1, 2)]


def test_each_member_of_a_group_ends_their_own_part():
    order = Order().joining(1, 10, 0, group=1).joining(2, 10, 0, group=1).advanced(dead=())
    assert (order.done([2]).active, order.done([2]).done([1]).active) == ((1,), ())


def test_someone_passed_over_while_wrongly_dead_acts_next():
    order = fight(20, 15, 10, 5).advanced(dead={2}).advanced(dead={2})
    assert turns(order.restoring(2), 3) == [(1, 2), (1, 4), (2, 1)]


def test_a_fight_holds_a_hundred():
    full = fight(*range(100))
    with pytest.raises(Refused, match="at most 100"):
        full.joining(101, 10, 0)
