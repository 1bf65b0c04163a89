"""An option that can make no difference is refused, or the card says that it made none."""

import pytest

from tests.dice import every_die
from tests.reading import says
from tests.simulator.forms import submit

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


async def test_a_slot_or_a_type_that_the_form_gave_a_cantrip_is_said_not_to_be_used(casters):
    await casters.gm("character edit", target="Mira", field="spells", value="Fire Bolt, Chromatic Orb")
    await casters.fight("Mira", "Bandit 1")
    form = await casters.ana.tap(await casters.gm("fight next"), "Cast")
    with every_die(casters, 2):
        card = await submit(casters.ana, form, spell="Fire Bolt", slot="Level 2", type="cold")
    assert says(card, "takes no slot", "type was not used")


async def test_extra_dice_on_suppressing_fire_are_said_not_to_be_used(armed):
    assert says(await armed.sam("attack", target="Guard 1", mode="suppress", extra="1d4"), "extra was not used")


async def test_an_amount_for_a_healers_kit_is_said_not_to_be_used(party):
    await party.gm("gm set", target="Tor", hp=0)
    with every_die(party):
        assert says(await party.gm("stabilize", target="Tor", item="healers_kit", amount="3"), "amount was not used")
