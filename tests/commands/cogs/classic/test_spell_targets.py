"""A spell goes to those whom it would help, and to no more than it takes."""

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import chosen, offered, submit

SPELLS = "Bless, Revivify, Lesser Restoration, Mass Healing Word, Healing Word, Hold Person, Polymorph"


@pytest.fixture
async def cleric(casters):
    """It is Ivy's turn, in a fight with Tor, Mira and Bandit 1."""
    await casters.gm("character edit", target="Ivy", field="spells", value=SPELLS)
    await casters.fight("Ivy", "Tor", "Mira", "Bandit 1")
    casters.turn = await casters.gm("fight next")
    return casters


async def cast_at_nobody(game, spell):
    with every_die(game, 2):
        card = await submit(game.sam, await game.sam.tap(game.turn, "Cast"), spell=spell)
    if "Waiting" in card:
        await game.gm.react(card)
    return card


async def test_too_many_targets_are_refused_and_cost_nothing(cleric):
    slots = cleric.stored("Ivy", "slots")
    assert (await cleric.ana("cast", spell="Fire Bolt", target="Bandit 1-2, Tor")).refuses("takes 1 target")
    too_many = await cleric.sam("cast", by="Ivy", spell="Bless", target="party, Bandit 1")
    assert too_many.refuses("Bless at level 1 takes 3 targets") and cleric.stored("Ivy", "slots") == slots


async def test_a_fix_cannot_give_a_spell_more_targets_than_it_takes(cleric):
    card = await cleric.gm("cast", by="Ivy", spell="Bless", target="party")
    assert (await cleric.gm("fix", entry=card.number, target="party, Bandit 1")).refuses("takes 3 targets")


async def test_bless_with_nobody_ticked_goes_to_the_whole_side_if_it_takes_that_many(cleric):
    await cast_at_nobody(cleric, "Bless")
    assert all("Bless" in conditions(cleric, name) for name in ("Ivy", "Tor", "Mira"))
    await cleric.gm("create hero", name="Pip", **{"class": "Rogue"})
    await cleric.gm("fight join", target="Pip", initiative=1)
    assert (await cast_at_nobody(cleric, "Bless")).refuses("Tick which")


async def test_mass_healing_word_with_nobody_ticked_goes_to_all_who_are_hurt(cleric):
    for name in ("Tor", "Mira"):
        await cleric.gm("gm set", target=name, hp=1)
    await cast_at_nobody(cleric, "Mass Healing Word")
    assert (cleric.hp("Tor"), cleric.hp("Mira")) == (1 + 2 + 2 + 3, 1 + 2 + 2 + 3)


async def test_a_remedy_with_nobody_ticked_goes_to_whoever_needs_it_or_is_refused(cleric):
    for spell in ("Revivify", "Lesser Restoration"):
        assert (await cast_at_nobody(cleric, spell)).refuses("would help nobody")
        assert (await cleric.sam("cast", by="Ivy", spell=spell)).refuses("would do nothing for Ivy")
    await cleric.gm("gm set", target="Tor", state="dead")
    await cleric.gm("condition add", target="Mira", name="Poisoned")
    await cast_at_nobody(cleric, "Revivify")
    await cast_at_nobody(cleric, "Lesser Restoration")
    assert cleric.hp("Tor") == 1 and not conditions(cleric, "Mira")


async def test_an_ally_who_has_saved_can_choose_to_fail(cleric):
    with every_die(cleric, 20):
        card = await cleric.gm("cast", by="Ivy", spell="Hold Person", target="Mira")
    assert not conditions(cleric, "Mira")
    answer = await cleric.ana.tap(card, "Mira: Choose to fail")
    await cleric.gm.react(answer)
    assert "Paralyzed" in conditions(cleric, "Mira") and says(card, "chooses to fail")


async def test_a_clerics_heal_form_opens_on_a_healing_spell_and_casts_it(cleric):
    await cleric.gm("gm set", target="Mira", hp=1)
    form = await cleric.sam.tap(cleric.turn, "Heal")
    assert chosen(form, "target").startswith("Mira") and chosen(form, "source").startswith("Healing Word")
    assert "Revivify" not in str(offered(form, "source"))
    with every_die(cleric, 2):
        card = await submit(cleric.sam, form)
    await cleric.gm.react(card)
    assert (cleric.hp("Mira"), cleric.stored("Ivy", "slots")["1"], card.taps) == (1 + 2 + 2 + 3, 3, 2)


async def test_a_typed_mass_healing_word_with_no_target_is_not_spent_on_an_unhurt_caster(trio):
    await trio.gm("gm set", target="Tor", hp=3)
    card = await trio.sam("cast", by="Ivy", spell="Mass Healing Word")
    assert refused(card) or "Tor regains" in card


@pytest.mark.parametrize(
    ("spell", "command", "options"),
    [("Lesser Restoration", "condition add", {"name": "Poisoned"}), ("Revivify", "gm set", {"state": "dead"})],
)
async def test_the_heal_form_has_a_remedy_that_would_help(trio, spell, command, options):
    await trio.gm("character edit", target="Ivy", field="spells", value=f"Cure Wounds, {spell}")
    await trio.gm(command, target="Tor", **options)
    form = await trio.sam.tap(await trio.gm("fight next"), "Heal")
    assert hasattr(form, "modal"), form
    assert spell in str(offered(form, "source"))
