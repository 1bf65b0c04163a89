import pytest

from rules.core import describing
from rules.core.actions import Correct
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.wounds.actions import AdaptWound, AddWound, CureWound, Treat
from rules.wounds.forms import Adventurer, Creature
from rules.wounds.sheet import WoundsSheet
from rules.wounds.wound import LastingWound
from tests.dice import Loaded
from tests.rules.play import heal, hit, play, rest


def bob(hp=12, *wounds, **fields):
    return WoundsSheet(
        **{"name": "Bob", "hp": hp, "max_hp": 12, "wounds": list(map(LastingWound.of, wounds)), **fields}
    )


def make(form, *faces):
    return form.make(Dice(Loaded(*faces)), Report())


@pytest.mark.parametrize(("maximum", "hurt_from"), [(12, 6), (10, 5), (13, 6)])
def test_the_sample_tracks_at_every_hp(maximum, hurt_from):
    for hp in range(maximum + 1):
        after = play(bob(maximum, max_hp=maximum), hit(maximum - hp))
        word = "Dead" if hp == 0 else "Critical" if hp == 1 else "Hurt" if hp <= hurt_from else "Healthy"
        assert (describing.status(after).word, after.wounds_owed) == (word, hp == 1)
        assert hp == 0 or after.penalty == (2 if hp <= hurt_from else 0)


@pytest.mark.parametrize(
    ("role", "cap"), [("minion", 1), ("sidekick", 5), ("common", 10), ("strong", 20), ("outsider", 30), ("mythic", 50)]
)
def test_each_role_has_its_cap(role, cap):
    assert make(Creature(name="x", role=role)).max_hp == cap
    with pytest.raises(Refused, match=f"at most {cap} HP"):
        make(Creature(name="x", role=role, hp=cap + 1))


@pytest.mark.parametrize(("strength", "faces", "hp"), [(2, (1, 4, 5, 3), 14), (5, (6,) * 4, 20), (-9, (1,) * 4, 1)])
def test_a_player_rolls_4d6_and_drops_the_lowest(strength, faces, hp):
    assert make(Adventurer(name="x", strength=strength), *faces).max_hp == hp


def test_a_minion_is_healthy_until_any_hit_kills_it():
    minion = make(Creature(name="x", role="minion"))
    assert (describing.status(minion).word, play(minion, hit(1)).state, play(minion, hit(0)).wounds_owed) == (
        "Healthy",
        "dead",
        0,
    )


@pytest.mark.parametrize(
    ("length", "treated", "gain"),
    [
        ("long", False, 1),
        ("long", True, 2),
        ("sleepless", False, 0),
        ("sleepless", True, 1),
        ("short", True, 0),
        ("wait", True, 0),
    ],
)
def test_each_cell_of_the_night_table(length, treated, gain):
    after = play(bob(5, treated=treated), rest(length))
    assert (after.hp, after.treated) == (5 + gain, length in ("short", "wait"))


@pytest.mark.parametrize(
    ("face", "kind", "penalties", "loss"),
    [
        (1, "lost_limb", [2, 0, 0], 0),
        (2, "ruptured_organ", [0, 0, 0], 2),
        (3, "lost_eye", [1, 1, 0], 0),
        (4, "lost_sight", [4, 4, 0], 0),
        (5, "lost_hearing", [0, 2, 0], 0),
        (6, "infected", [0, 0, 0], 1),
    ],
)
def test_each_wound(face, kind, penalties, loss):
    after = play(bob(), AddWound(wound="roll"), face)
    assert (after.wounds[0].kind, list(after.penalties().values()), after.daily_loss) == (kind, penalties, loss)
    adapted = play(after, AdaptWound(wound=kind))
    assert (len(adapted.wounds), sum(adapted.penalties().values()), adapted.daily_loss) == (1, 0, loss)


def test_penalties_add_but_lost_sight_replaces_lost_eyes():
    assert list(bob(6, "lost_eye", "lost_eye", "lost_sight", "lost_limb").penalties().values()) == [8, 6, 2]


@pytest.mark.parametrize(
    ("hp", "morning", "warning"),
    [(1, 0, "Untreated, Bob dies tonight."), (2, 1, "dies in a sleepless one"), (3, 2, "only 1 HP"), (12, 11, None)],
)
def test_daily_loss_is_netted_foretold_and_gives_no_new_wound(hp, morning, warning):
    before = bob(hp, "ruptured_organ")
    after = play(before, rest("long"))
    assert (after.hp, after.dead, after.wounds_owed) == (morning, not morning, 0)
    assert warning in describing.status(before).warnings[0] if warning else not describing.status(before).warnings


@pytest.mark.parametrize("cure", [Treat(roll=10), heal(0), CureWound(wound="ruptured_organ")])
def test_the_other_reading_of_a_ruptured_organ_lowers_the_maximum_until_treated(cure):
    after = play(bob(), AddWound(wound="ruptured_organ"), ruptured_organ="maximum")
    assert (after.hp, after.max_hp, after.daily_loss, play(after, cure).max_hp) == (10, 10, 0, 12)
    tiny = play(bob(2, max_hp=2), AddWound(wound="ruptured_organ"), ruptured_organ="maximum")
    assert (tiny.max_hp, play(tiny, cure).max_hp) == (1, 2)


def test_treatment_takes_the_healers_bonus_and_penalty():
    hurt_healer = bob(3, healing=3)
    assert play(bob(4, "infected"), Treat(), 8, actor=hurt_healer) == bob(4, "infected")
    after = play(bob(4, "infected"), Treat(), 9, actor=hurt_healer)
    assert (after.treated, after.daily_loss, len(after.wounds)) == (True, 0, 1)


def test_a_surgeon_or_magic_removes_a_wound():
    assert play(bob(4, "lost_sight"), Treat(wound="lost_sight", dc=18, roll=25)).wounds == ()
    healed = play(bob(4, "lost_eye", "infected"), heal(20, cures="Lost eye"))
    assert (healed.hp, [wound.kind for wound in healed.wounds], healed.daily_loss) == (12, ["infected"], 0)


def test_the_prompt_outlives_healing_and_closes_on_death():
    healed = play(play(bob(), hit(11)), heal(5))
    assert (healed.wounds_owed, play(healed, hit(5)).wounds_owed, play(healed, hit(6)).wounds_owed) == (1, 2, 0)


def test_a_maximum_changes_only_with_a_reason_and_may_then_pass_the_cap():
    assert play(bob(), Correct(max_hp=25, reason="a boon")).max_hp == 25
    with pytest.raises(Refused, match="reason"):
        play(bob(), Correct(max_hp=13))


def test_half_of_a_hit_of_several_types_is_half_of_the_whole():
    bob = WoundsSheet(name="Bob", hp=12, max_hp=12)
    assert play(bob, hit("3 fire + 3 cold + 1 acid", half=True)).hp == 9
