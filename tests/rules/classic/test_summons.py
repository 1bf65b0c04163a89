"""The tables of shapes and summons."""

import pytest

from rules.classic.creatures import book, shape, summons
from rules.classic.monsters.monster import Monster
from rules.classic.spells import tables

EDITIONS = ["2014", "2024"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_kind_that_a_spell_names_can_be_made_at_every_level(edition):
    for name, summoning in summons.of(edition).items():
        spell = tables.of(edition)[tables.key(name)]
        named = {kind for option in summoning.options for kind in option.named}
        assert named <= summoning.offered(edition, 9, 5, bool).keys(), name
        for level in range(spell.level, 10):
            offered = summoning.offered(edition, level, 5, bool)
            assert offered, name
            numbers = {"level": level, "half_level": level // 2, "ten_levels": 10 * level}
            for kind in named & offered.keys():
                values = summons.stat_block(kind, edition, numbers | {"attack": 7, "dc": 15, "modifier": 4})
                values.pop("gives_caster", None)
                made = Monster.model_validate(values)
                assert all(made.feature(one.name) for one in made.features), kind


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_kind_can_be_a_shape(edition):
    for listed in book.monsters(edition).values():
        found = shape.given_by(shape.Condition(name="True Polymorph", detail=listed.name), edition)
        assert found.form.max_hp == listed.hp and all(one.occasion == "turn" for one in found.form.actions)


@pytest.mark.parametrize(
    ("kind", "slot", "count"), [("Polar Bear", 3, 1), ("Lion", 5, 4), ("Ape", 7, 12), ("Cat", 9, 32)]
)
def test_conjure_animals_brings_more_of_a_weaker_kind_and_with_a_higher_slot(kind, slot, count):
    assert summons.of("2014")["Conjure Animals"].offered("2014", slot, 0, bool)[kind].how_many == count
