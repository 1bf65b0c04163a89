import pytest

from tests.play.helpers import conditions, every_die, refused, says
from tests.play.shooting import ADVANTAGE, DISADVANTAGE, dealt, give, hits_from


async def test_a_targets_conditions_change_the_attack(range_):
    for name, face, first, close in [
        ("Half cover", 12, (), False),
        ("three-quarters cover", 15, (), False),
        ("Crouched", 12, (), False),
        ("Crouched", 10, (), True),
        ("Prone", 10, DISADVANTAGE, False),
        ("Prone", 10, ADVANTAGE, True),
        ("Dodging", 10, DISADVANTAGE, False),
        *[(name, 10, ADVANTAGE, False) for name in ("Blinded", "Slowed", "Stunned", "Paralyzed", "Unconscious")],
        *[(name, 10, (), False) for name in ("Marked", "Aiming", "Poisoned")],
    ]:
        await give(range_, "Mark 1", name)
        assert await hits_from(range_, face, first, close=close), (name, close)
        await range_.gm("condition remove", target="Mark 1", name=name)


async def test_an_attackers_conditions_change_the_attack_and_are_named(range_):
    for name, face, first in [
        ("Aiming", 8, ()),
        *[(name, 10, DISADVANTAGE) for name in ("Prone", "Suppressed", "Frightened", "Poisoned", "Blinded")],
    ]:
        await give(range_, "Falke", name)
        assert await hits_from(range_, face, first) and says(range_.card, name), name
        await range_.gm("condition remove", target="Falke", name=name)
    for state, first in (
        ({"exhaustion": 2}, ()),
        ({"exhaustion": 3}, DISADVANTAGE),
        ({"exhaustion": 2, "hp": 17}, DISADVANTAGE),
    ):
        await range_.gm("gm set", target="Falke", **state)
        assert await hits_from(range_, 10, first), state


async def test_the_helpless_cannot_attack_and_full_cover_cannot_be_shot(range_):
    for bearer, name in [
        *[("Falke", name) for name in ("Stunned", "Paralyzed", "Unconscious")],
        ("Mark 1", "Full cover"),
    ]:
        await give(range_, bearer, name)
        answer = await range_.gm("attack", target="Mark 1", by="Falke")
        assert refused(answer) and says(answer, name), name
        await range_.gm("undo")
    await range_.gm("gm set", target="Falke", hp=0)
    assert refused(await range_.gm("attack", target="Mark 1", by="Falke"))


async def test_conditions_change_a_dex_save(range_):
    blast = {"amount": "10", "save": "dex", "dc": 13}
    for name, face, first in [
        ("Half cover", 11, ()),
        ("Three-quarters cover", 8, ()),
        ("Full cover", 8, ()),
        ("Dodging", 13, ADVANTAGE),
    ]:
        await give(range_, "Mark 1", name)
        assert [await dealt(range_, "damage", *first, each, **blast) for each in (face - 1, face)] == [10, 5], name
        await range_.gm("condition remove", target="Mark 1", name=name)
    for name in ("Slowed", "Stunned", "Paralyzed", "Unconscious"):
        await give(range_, "Mark 1", name)
        with every_die(range_):
            assert await dealt(range_, "damage", **blast) == 10, name
            assert await dealt(range_, "damage", **{**blast, "save": "con"}) == 5, name
        await range_.gm("condition remove", target="Mark 1", name=name)


async def test_poison_gives_disadvantage_on_checks_but_not_saves(squad):
    await give(squad, "Doc", "Poisoned")
    await squad.gm("gm set", target="Falke", hp=0)
    await dealt(squad, "stabilize", 19, 2, target="Falke", by="Doc")
    assert squad.stored("Falke", "state") == "dying"
    await dealt(squad, "save", 9, target="Doc", ability="con", dc=10)


async def test_a_character_has_one_grade_of_cover(squad):
    for name in ("Half cover", "Full cover", "Three-quarters cover"):
        await give(squad, "Falke", name)
        assert list(conditions(squad, "Falke")) == [name]


async def test_dodging_ends_when_its_bearers_next_turn_starts(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    await squad.sam("condition add", target="me", name="Dodging")
    await squad.gm("fight next")
    assert "Dodging" in conditions(squad, "Falke")
    await squad.gm("fight next")
    assert not conditions(squad, "Falke")


async def test_a_surprised_turn_passes_by_itself_with_its_tick_and_no_ping(squad):
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.fight("Guard 1", "Falke", "Doc")
    await give(squad, "Falke", "Surprised")
    first = await squad.gm("fight next")
    await squad.gm("fight next")
    assert [ping for post in squad.posts() if post.id > first.id for ping in post.pings] == [squad.ana.id]
    assert (squad.hp("Falke"), conditions(squad, "Falke")) == (33, {})
    await squad.gm("undo")
    assert (squad.hp("Falke"), list(conditions(squad, "Falke"))) == (34, ["Surprised"])


async def test_surprise_dodges_no_death_save_even_if_everyone_is_surprised(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.gm("gm set", target="Falke", hp=0)
    board = await squad.fight("Guard 1", "Falke")
    await give(squad, "Guard 1, Falke", "Surprised")
    squad.roll(4)
    await squad.gm("fight next")
    assert squad.stored("Falke", "failures") == 1 and "Round 2: Guard 1's turn" in board


async def test_burning_ignores_dr_outlasts_the_fight_and_forbids_rest(squad):
    await squad.gm("character edit", target="Falke", dr=3)
    await give(squad, "Falke", "Burning")
    await squad.fight("Falke")
    squad.roll(6)
    await squad.gm("fight next")
    await squad.gm("fight end")
    answer = await squad.gm("rest long", target="Falke")
    assert squad.hp("Falke") == 28 and refused(answer) and says(answer, "burning")


async def test_going_down_leaves_one_prone_even_after_waking(squad):
    await squad.gm("damage", target="Falke", amount="34")
    await squad.gm("heal", target="Falke", amount="5")
    assert list(conditions(squad, "Falke")) == ["Prone"]


async def test_an_owner_may_drop_a_stance_but_not_an_affliction(squad):
    for name in ("Half cover", "Full cover", "Crouched", "Prone", "Aiming", "Dodging", "Burning"):
        await give(squad, "Falke", name)
        assert refused(await squad.ana("condition remove", target="Falke", name=name))
        await squad.sam("condition remove", target="Falke", name=name)
        assert not conditions(squad, "Falke"), name
    for name in ("Suppressed", "Surprised", "Stunned"):
        await give(squad, "Falke", name)
        assert (await squad.sam("condition remove", target="Falke", name=name)).refuses("GM")


@pytest.mark.parametrize("command", ["fight end", "rest short", "rest long"])
async def test_stances_end_with_the_fight_and_with_any_rest(squad, command):
    if command == "fight end":
        await squad.fight("Falke")
    for name in ("Half cover", "Crouched", "Prone", "Aiming", "Dodging", "Suppressed", "Surprised", "Poisoned"):
        await give(squad, "Falke", name)
    await squad.gm(command)
    assert list(conditions(squad, "Falke")) == ["Poisoned"]
    await squad.gm("undo")
    assert len(conditions(squad, "Falke")) == 8
