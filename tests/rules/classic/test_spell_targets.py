"""Whom a spell takes, and how many. Expected numbers are from the two SRDs' texts."""

import pytest

from rules.classic.actions import Cast
from rules.core import doing
from rules.core.refusal import Refused
from tests.rules.heroes import EDITIONS, cast, hero, monster, names_on, sturdy


def caster(edition="2024", level=9):
    return hero("Cleric", edition, level=level, wis=16, name="Ivy")


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("spell", "slot", "most"),
    [
        ("Fire Bolt", None, 1),
        ("Eldritch Blast", None, 2),
        ("Bless", 1, 3),
        ("Bless", 3, 5),
        ("Hold Person", 2, 1),
        ("Hold Person", 4, 3),
        ("Magic Missile", 2, 4),
        ("Cure Wounds", 5, 1),
        ("Mass Healing Word", 3, 6),
        ("Aid", 4, 3),
    ],
)
def test_a_spell_is_held_to_its_number_of_targets(edition, spell, slot, most):
    ivy = caster(edition)
    action = doing.prepared(ivy, Cast(spell=spell, at_level=slot))
    doing.require_number_of_targets(ivy, action, most)
    with pytest.raises(Refused, match=f"takes {most} target"):
        doing.require_number_of_targets(ivy, action, most + 1)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("spell", ["Resurrection", "Revivify", "Raise Dead", "True Resurrection"])
def test_the_living_cannot_be_brought_back(edition, spell):
    with pytest.raises(Refused, match="only for the dead"):
        cast(caster(edition, 20), spell, sturdy(edition=edition, hp=5))


def test_polymorph_has_no_save_for_an_ally_but_has_one_for_an_enemy():
    assert "Polymorph" in str(names_on(cast(caster(), "Polymorph", sturdy()).sheets[0]))
    assert not names_on(cast(caster(), "Polymorph", monster("Ogre"), 20).sheets[0])


def test_only_an_ally_who_has_saved_may_choose_to_fail():
    def offers(target, face):
        return [response.name for response in cast(caster(), "Hold Person", target, face).reports[0].responses]

    assert offers(sturdy(), 20) == ["Choose to fail"]
    assert "Choose to fail" not in offers(sturdy(), 1) + offers(monster("Bandit"), 20)


def test_divine_smite_as_a_spell_has_one_more_die_against_the_undead():
    paladin = hero("Paladin 5")
    assert cast(paladin, "Divine Smite", monster("Ogre"), 1, 2).reports[0].taken == 3
    assert cast(paladin, "Divine Smite", monster("Zombie"), 1, 2, 4).reports[0].taken == 7
    assert cast(paladin, "Divine Smite", monster("Zombie"), 1, 1, 1, 4, slot=2).reports[0].taken == 7
