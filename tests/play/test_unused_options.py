"""An option that can make no difference is refused, or the card says that it made none."""

import pytest

from tests.play.helpers import every_die, says

FOR_AN_ATTACK_ROLL = [{"bonus": 3}, {"advantage": "advantage"}, {"roll": 12}, {"close": True}, {"mode": "burst"}]


@pytest.mark.parametrize("option", FOR_AN_ATTACK_ROLL, ids=lambda option: next(iter(option)))
async def test_a_breath_takes_no_option_of_an_attack_roll(party, option):
    await party.gm("create monster", kind="Red Dragon Wyrmling", name="Ember")
    card = await party.gm("attack", by="Ember", target="Tor", weapon="Fire Breath", **option)
    assert card.refuses(next(iter(option))) and party.hp("Tor") == 28


@pytest.mark.parametrize("spell", ["Fireball", "Bless"])
async def test_a_bonus_on_a_spell_with_no_attack_roll_is_said_to_count_for_nothing(casters, spell):
    with every_die(casters, 1):
        card = await casters.gm("cast", by="Mira", spell=spell, target="Bandit 1", bonus=3)
    assert says(card, "bonus count only for an attack roll")


async def test_a_target_of_a_spell_that_is_only_for_its_caster_is_said_not_to_be_used(casters):
    assert says(await casters.gm("cast", by="Mira", spell="Mirror Image", target="Tor"), "its target was not used")
