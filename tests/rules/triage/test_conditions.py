import pytest

from rules.core.actions import AddCondition, EndTurn, LeaveFight, RemoveCondition, StartTurn
from rules.core.refusal import Refused
from rules.fifth.actions import Save, SpendHitDie, Stabilize
from rules.triage.actions import Reload
from tests.rules.play import Highest, heal, hit, lost, play, report_of, rest, told
from tests.rules.sheets import adventurer, conditions, having, mark, operator
from tests.rules.shooting import ADVANTAGE, DISADVANTAGE, fire, gun, hits_from, shooter, shot

HELPLESS = ["Stunned", "Paralyzed", "Unconscious"]


@pytest.mark.parametrize(("cover", "face"), [("Half cover", 12), ("three-quarters cover", 15)])
def test_cover_adds_2_or_5_to_the_ac(cover, face):
    assert hits_from(face, at=having(mark(), cover))


def test_full_cover_cannot_be_shot():
    with pytest.raises(Refused, match="Full cover"):
        fire(at=having(mark(), "Full cover"))


def test_a_character_has_one_grade_of_cover():
    sheet = operator()
    for cover in ("Half cover", "Full cover", "Three-quarters cover"):
        sheet = having(sheet, cover)
        assert list(conditions(sheet)) == [cover]


def test_attacks_on_the_crouched_are_at_minus_2_unless_close():
    crouched = having(mark(), "Crouched")
    assert hits_from(12, at=crouched) and hits_from(10, at=crouched, close=True)


def test_attacks_on_the_prone_have_advantage_if_close_and_otherwise_disadvantage():
    prone = having(mark(), "Prone")
    assert hits_from(10, ADVANTAGE, at=prone, close=True) and hits_from(10, DISADVANTAGE, at=prone)


def test_attacks_on_someone_dodging_have_disadvantage():
    assert hits_from(10, DISADVANTAGE, at=having(mark(), "Dodging"))


@pytest.mark.parametrize("name", ["Blinded", "Slowed", *HELPLESS])
def test_attacks_on_the_blinded_the_slowed_and_the_helpless_have_advantage(name):
    assert hits_from(10, ADVANTAGE, at=having(mark(), name))


@pytest.mark.parametrize("name", ["Marked", "Aiming", "Poisoned"])
def test_a_targets_other_conditions_do_not_change_an_attack(name):
    assert hits_from(10, at=having(mark(), name))


def test_aiming_adds_2_to_attacks():
    assert hits_from(8, by=having(shooter(), "Aiming"))


@pytest.mark.parametrize("name", ["Prone", "Suppressed", "Frightened", "Poisoned", "Blinded"])
def test_a_hindered_attacker_has_disadvantage(name):
    assert hits_from(10, DISADVANTAGE, by=having(shooter(), name))


def test_the_report_names_each_condition_that_changed_the_roll():
    names = ["Aiming", "Prone", "Suppressed", "Frightened", "Poisoned", "Blinded", "Marked"]
    roll = report_of(having(mark(), "Crouched"), shot(), 2, 2, actor=having(shooter(), *names)).roll
    assert [name for name in [*names, "Crouched"] if name not in roll] == ["Marked"]


@pytest.mark.parametrize(("hp", "standing", "first"), [(100, 2, ()), (100, 3, DISADVANTAGE), (50, 2, DISADVANTAGE)])
def test_exhaustion_gives_disadvantage_on_attacks_from_level_3_with_the_codes_share(hp, standing, first):
    assert hits_from(10, first, by=shooter(hp=hp, exhaustion=standing))


@pytest.mark.parametrize("name", HELPLESS)
@pytest.mark.parametrize("action", [shot(), heal(5), Stabilize()], ids=["attack", "heal", "stabilize"])
def test_the_helpless_do_nothing_to_anyone(name, action):
    with pytest.raises(Refused, match=f"(?i){name}"):
        play(operator(0), action, actor=having(shooter(), name))


@pytest.mark.parametrize("name", HELPLESS)
@pytest.mark.parametrize("action", [Reload(), SpendHitDie()], ids=["reload", "hit die"])
def test_the_helpless_neither_reload_nor_spend_a_hit_die(name, action):
    with pytest.raises(Refused, match=f"(?i){name}"):
        play(having(shooter(gun(magazine=5, loaded=0), hp=80, resting=True), name), action)


def test_someone_at_0_hp_cannot_attack():
    with pytest.raises(Refused, match="cannot attack"):
        fire(by=shooter(hp=0))


def test_poison_gives_disadvantage_on_checks_but_not_saves():
    poisoned = having(operator(wis=16), "Poisoned")
    assert play(operator(0), Stabilize(), 19, 2, actor=poisoned).state == "dying"
    assert "passes" in told(poisoned, Save(ability="con", dc=10), 10)


def test_burning_is_1d6_when_a_turn_starts_and_ignores_dr():
    assert lost(having(operator(dr=3), "Burning"), StartTurn(), 6, in_fight=True) == 6


def test_burning_is_fire_and_can_be_resisted():
    assert lost(having(operator(resist=["fire"]), "Burning"), StartTurn(), 5, in_fight=True) == 2


def test_dodging_lasts_until_its_bearers_next_turn_starts():
    waiting = play(having(operator(), "Dodging"), EndTurn())
    assert (conditions(waiting), conditions(play(waiting, StartTurn()))) == ({"Dodging": None}, {})


def test_going_down_leaves_one_prone_even_after_waking():
    assert list(conditions(play(play(operator(), hit(100)), heal(5)))) == ["Prone"]


def test_the_end_of_a_fight_ends_what_described_a_moment_in_it():
    passing = ["Half cover", "Crouched", "Prone", "Aiming", "Dodging", "Suppressed", "Surprised"]
    after = play(having(operator(), *passing, "Poisoned", "Burning"), LeaveFight())
    assert list(conditions(after)) == ["Poisoned", "Burning"]


@pytest.mark.parametrize("length", ["short", "long"])
def test_a_rest_ends_timed_conditions_and_stances_and_leaves_the_rest(length):
    sheet = having(having(operator(), "Hasted", rounds=99), "Full cover", "Prone", "Cursed")
    assert list(conditions(play(sheet, rest(length)))) == ["Cursed"]


@pytest.mark.parametrize(("first", "second"), [(2, 3), (2, None)])
def test_a_longer_condition_replaces_a_shorter_one_of_its_name(first, second):
    assert conditions(having(having(operator(), "Marked", rounds=first), "Marked", rounds=second)) == {"Marked": second}


def test_a_hit_never_shortens_a_condition():
    assert conditions(play(having(operator(), "Deafened", rounds=3), hit("8 sound"), 2, 1)) == {"Deafened": 3}


@pytest.mark.parametrize("sheet", [operator(), adventurer()], ids=["operator", "adventurer"])
def test_a_condition_gained_in_ones_own_turn_lasts_through_the_next(sheet):
    once = play(play(sheet, AddCondition(name="Hasted", rounds=1), acting=True), EndTurn())
    assert (conditions(once), conditions(play(once, EndTurn()))) == ({"Hasted": 1}, {})


def test_an_older_condition_counts_down_in_the_turn_in_which_a_hit_brings_a_new_one():
    struck = play(having(operator(), "Marked", rounds=2), hit("8 sound"), 1, 1, in_fight=True, acting=True)
    assert conditions(play(struck, EndTurn())) == {"Marked": 1, "Deafened": 1}


def test_removing_a_condition_leaves_the_others():
    assert list(conditions(play(having(operator(), "Marked", "Prone"), RemoveCondition(name="Marked")))) == ["Prone"]


def test_a_sheet_holds_twenty_conditions():
    full = having(operator(), *(f"Curse {n}" for n in range(20)))
    with pytest.raises(Refused, match="20 conditions"):
        having(full, "Marked")


@pytest.mark.parametrize("dodger", [having(operator(), "Dodging", "Stunned"), having(operator(0), "Dodging")])
def test_dodging_does_not_count_for_someone_who_is_stunned_or_down(dodger):
    assert "dodging" in told(having(operator(), "Dodging"), shot(), chance=Highest(), actor=shooter())
    assert "dodging" not in told(dodger, shot(), chance=Highest(), actor=shooter())


@pytest.mark.parametrize(
    ("condition", "reads"),
    [
        ("Sacred Weapon", "under Sacred Weapon"),
        ("Half cover", "in Half cover"),
        ("On fire", "On fire"),
        ("Prone", "Prone"),
        ("Pinned down", "Pinned down"),
    ],
)
def test_a_condition_reads_as_english_after_is(condition, reads):
    assert report_of(operator(), AddCondition(name=condition)).headline == f"is {reads}"
