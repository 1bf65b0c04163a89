"""The standard 5E rules, and the routine that plays an activity, in a game that overrides nothing."""

import pytest

from rules.core import describing
from rules.core.actions import Correct, EndTurn, LeaveFight, SourcesTurn, StartTurn
from rules.core.attacks import Attack
from rules.core.conditions import Condition, Ending, RepeatedSave, inflicting
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.amount import parse
from rules.core.rolling.dice import Dice
from rules.core.sheet import Sheet
from rules.fifth import routine
from rules.fifth.actions import DeathSave, Save, Stabilize
from rules.fifth.activity import Activity, Healing, Infliction, SavingThrow
from rules.games import GAMES
from tests.dice import Loaded
from tests.rules.play import heal, hit, lost, play, play_on, report_of, rest, situation
from tests.rules.sheets import conditions, having
from tests.skirmish import Skirmisher

SWORD = Attack(weapon="Sword")


def hero(hp=40, **fields):
    return Skirmisher(**{"name": "Ada", "hp": hp, "max_hp": 40, "state": "conscious" if hp else "dying", **fields})


def used_on(sheet, activity, *faces):
    loaded = Loaded(*faces)
    after = routine.play(activity, sheet, situation(Dice(loaded), House()), Report()).sheet
    assert not loaded.faces
    return after


def test_a_tie_hits():
    assert lost(hero(ac=14), SWORD, 10, 3, actor=hero()) == 5
    assert lost(hero(ac=14), SWORD, 9, actor=hero()) == 0


def test_a_natural_1_misses_any_ac():
    assert lost(hero(ac=2), SWORD, 1, actor=hero()) == 0


def test_a_natural_20_hits_any_ac_and_doubles_only_the_dice():
    assert lost(hero(ac=30), SWORD, 20, 3, 4, actor=hero()) == 9


def test_a_wide_margin_is_still_one_hit():
    assert lost(hero(ac=5), SWORD, 19, 3, actor=hero()) == 5


def test_cover_adds_to_ac():
    assert lost(having(hero(ac=14), "half cover"), SWORD, 11, actor=hero()) == 0


def test_the_gms_figure_is_not_doubled():
    assert lost(hero(), SWORD.with_amount(parse("1d4")), 20, 3, actor=hero()) == 3


@pytest.mark.parametrize("ability", ["str", "dex", "con", "int", "wis", "cha"])
def test_each_save_uses_its_own_ability(ability):
    sheet = hero(scores={ability: 18})
    others = {"str", "dex", "con", "int", "wis", "cha"} - {ability}
    assert "passes" in report_of(sheet, Save(ability=ability, dc=14), 10).headline
    assert all("fails" in report_of(sheet, Save(ability=other, dc=14), 10).headline for other in others)


def test_the_paralyzed_fail_str_saves_without_a_roll():
    assert "fails" in report_of(having(hero(), "Paralyzed"), Save(ability="str", dc=1)).headline


def test_a_save_halves_before_resistance_and_temporary_hp_come_last():
    sheet = hero(resist=("fire",), temp_hp=2)
    after = play(sheet, hit("23 fire", save="dex", dc=10), 10)
    assert (after.hp, after.temp_hp) == (37, 0)


def test_a_damage_type_has_no_side_effect():
    assert play(hero(5), hit("1 slashing")) == hero(4)


def test_the_status_changes_at_half():
    assert [describing.status(hero(hp)).word for hp in (21, 20, 1, 0)] == ["Healthy", "Bloodied", "Bloodied", "Down"]


def test_a_natural_20_on_a_death_save_gives_1_hp_whatever_the_house_rule():
    assert play(hero(0), DeathSave(), 20, natural_20="yellow").hp == 1


def test_first_aid_adds_the_helpers_wisdom():
    assert play(hero(0), Stabilize(), 8, 2, actor=hero(scores={"wis": 14})).state == "stable"


def test_a_hit_die_heals_in_full_however_hurt():
    assert play(hero(1, scores={"con": 14}), rest("short", hit_dice=1), 8).hp == 11


def test_healing_and_temporary_hp_take_an_amount():
    assert play(hero(1), heal(7)).hp == 8
    assert play(hero(), heal(7, "temp")).temp_hp == 7
    with pytest.raises(Refused, match="only an amount"):
        play(hero(1), heal(7, "morphine"))


def test_a_correction_of_another_games_track_is_refused():
    with pytest.raises(Refused, match="no bleed"):
        play(hero(), Correct(tracks={"bleed": "major"}))


def test_an_area_is_rolled_once_and_each_target_saves():
    failed, passed = play_on([hero(), hero()], Attack(weapon="Flare"), 4, 5, 12, 13, actor=hero()).sheets
    assert (failed.hp, passed.hp) == (31, 36)
    assert (list(conditions(failed)), list(conditions(passed))) == (["Blinded"], [])


def test_a_save_that_is_not_for_half_spares_all_of_the_damage():
    bolt = Activity(save=SavingThrow(ability="dex", dc=13), damage=parse("1d8 fire"))
    assert (used_on(hero(), bolt, 6, 13).hp, used_on(hero(), bolt, 6, 12).hp) == (40, 34)


def test_a_miss_brings_no_condition():
    assert not play(hero(ac=20), Attack(weapon="Jinx"), 5, actor=hero()).conditions


def test_a_condition_can_have_a_save_of_its_own():
    sting = Activity(damage=parse("3"), conditions=(Infliction(name="Poisoned", save="con", dc=11, rounds=2),))
    assert conditions(used_on(hero(), sting, 10)) == {"Poisoned": 2}
    assert used_on(hero(), sting, 11) == hero(37)


def test_one_activity_can_both_heal_and_give_temporary_hp():
    after = used_on(hero(0), Activity(healing=Healing(amount=parse("1d4")), temp_hp=parse("5")), 3)
    assert (after.hp, after.temp_hp) == (3, 5)


def held(**ending):
    return hero(conditions=[Condition(name="Dazed", source=7, ends=Ending(**ending))])


@pytest.mark.parametrize(
    ("ending", "moment"),
    [
        ({"at": "start"}, StartTurn()),
        ({"at": "end"}, EndTurn()),
        ({"at": "start", "of": "source"}, SourcesTurn(source=7, at="start")),
        ({"at": "end", "of": "source"}, SourcesTurn(source=7, at="end")),
    ],
)
def test_a_condition_ends_at_its_own_moment_and_no_other(ending, moment):
    moments = [StartTurn(), EndTurn(), *(SourcesTurn(source=id_, at=at) for id_ in (7, 8) for at in ("start", "end"))]
    assert [one for one in moments if not play(held(**ending), one).conditions] == [moment]


def test_a_repeated_save_ends_it_only_if_passed():
    sheet = held(save=RepeatedSave(ability="wis", dc=12))
    assert play(sheet, EndTurn(), 11).conditions and not play(sheet, EndTurn(), 12).conditions


def test_no_ending_outlasts_the_fight_or_a_rest():
    assert not play(held(), LeaveFight()).conditions and not play(held(), rest("short")).conditions


def test_a_short_condition_does_not_replace_a_lasting_one_or_block_it():
    short, lasting = Condition(name="Blinded", ends=Ending()), Condition(name="Blinded")
    assert inflicting((lasting,), short) == inflicting((short,), lasting) == (lasting,)


def test_no_sheet_is_more_than_four_classes_deep():
    sheets = [sheet for game in GAMES.values() for sheet in (game.sheet, game.monster_sheet) if sheet]
    assert max(sum(issubclass(base, Sheet) for base in sheet.__mro__) for sheet in sheets) == 4
