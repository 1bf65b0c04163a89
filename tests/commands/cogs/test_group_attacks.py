"""Several characters attack as one: one card, one ruling and one undo."""

import pytest

from tests.dice import every_die
from tests.reading import refused, says
from tests.simulator.forms import chosen, shoot
from tests.simulator.helpers import loaded, next_round


@pytest.fixture
async def guards(armed):
    """It is the turn of Guard 1 to 3, each of whom hits for 4."""
    armed.turn = await armed.sam.tap(armed.turn, "End turn")
    return armed


def rounds(game):
    return [loaded(game, f"Guard {n}") for n in (1, 2, 3)]


async def test_one_form_spreads_them_over_the_party_and_one_undo_takes_it_back(guards):
    before = guards.sheets()
    card = await shoot(guards.gm, guards.turn)
    assert (guards.hp("Falke"), guards.hp("Doc"), rounds(guards)) == (26, 18, [29, 29, 29])
    assert card.taps == 2 and says(card, "Guard 1-3 attack Falke and Doc", "attacked so far: Guard 1-3")
    await guards.gm.tap(card, "Undo")
    assert guards.sheets() == before


async def test_each_rolls_their_own_dice_at_one_target(guards):
    guards.roll(15, 1, 3, 20, 2, 4)
    card = await guards.gm("attack", by="Guard 1-3", target="Falke")
    assert "Falke is hit by 2 of 3, and takes 7" in card and "d20" not in card and guards.hp("Falke") == 27
    dice = await guards.ana.tap(card, "Dice")
    assert dice.private and "Guard 2: AK: d20 (3)" in dice and dice.text.count("Against AC") == 1
    assert "Guard 2: AK: d20 (12)" in await guards.gm("attack", by="Guard 1-2", target="Falke")


async def test_the_card_shows_who_has_fired_and_again_names_them(guards):
    card = await guards.gm("attack", by="Guard 2", target="Doc")
    assert "attacked so far: Guard 2" in card and "Again: Guard 2, AK at Doc" in card.labels
    await guards.gm.tap(card, "Undo")
    assert (await guards.gm.tap(guards.turn, "Attack")).modal["title"] == "Guard 1-3 attack"


async def test_again_repeats_it_next_round_without_the_dead(guards):
    await shoot(guards.gm, guards.turn, target="Falke")
    await guards.gm("damage", target="Guard 2", amount="99")
    for _ in range(3):
        turn = await guards.gm("fight next")
    await guards.gm.tap(turn, "Again")
    assert guards.hp("Falke") == 34 - 5 * 4


async def test_one_who_cannot_attack_is_left_out_and_players_are_not_told_why(guards):
    await guards.gm("weapon remove", target="Guard 2", name="AK")
    card = await guards.gm("attack", by="Guard 1-3", target="Falke")
    assert guards.hp("Falke") == 26 and "no weapon" not in card
    assert any("Guard 2 has no weapon" in aside for aside in card.followups)


async def test_a_players_group_waits_as_one_and_does_not_show_that_the_target_fell(armed):
    await armed.gm("gm settings", confirm="all")
    await armed.gm("character edit", target="Doc", player=armed.sam.actor)
    await armed.gm("gm set", target="Guard 1", hp=1)
    card = await armed.sam("attack", by="Falke, Doc", target="Guard 1", weapon="M4", mode="burst")
    assert says(card, "is hit by 2 of 2", "Waiting") and "dead" not in card and armed.hp("Guard 1") == 1
    assert (await armed.sam("attack", by="Doc", target="Guard 1")).refuses("already waiting")
    assert "5 rounds" not in await armed.sam("attack", by="Doc", target="Guard 2", weapon="M4", mode="burst")
    await armed.gm.react(card)
    assert (armed.hp("Guard 1"), loaded(armed, "Falke"), loaded(armed, "Doc")) == (0, 5, 5)


async def test_what_a_group_cannot_do_is_refused(guards):
    assert (await guards.gm("attack", by="Guard 1-2", target="Falke", roll=12)).refuses("Leave out roll")
    assert (await guards.gm("attack", by="Guard 1-2", target="Guard 2")).refuses("both an attacker and a target")
    assert refused(await guards.sam("attack", by="Falke, Doc", target="Guard 1"))
    await guards.gm("create hostile", name="Rat", hp=1, count=25)
    assert (await guards.gm("attack", by="Rat 1-25, Guard 1", target="Falke")).refuses("at most 25")


async def test_again_does_not_name_the_weapon_of_a_hidden_member_who_did_not_fire(guards):
    await guards.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await guards.gm("weapon add", target="Sniper", name="Dragunov", damage="1d4")
    await guards.gm("condition add", target="Sniper", name="Stunned")
    card = await guards.gm("attack", by="Sniper, Guard 1", target="Falke")
    assert "Sniper" not in card and "Dragunov" not in str(card.labels) and "out of turn" not in card, (
        card,
        card.labels,
    )


async def test_one_empty_guard_does_not_stop_the_groups_form(guards):
    await guards.gm("weapon remove", target="Guard 1", name="AK")
    await guards.gm("weapon add", target="Guard 1", name="AK", damage="1d4", magazine=1)
    await guards.gm("attack", by="Guard 1", target="Falke")
    await next_round(guards)
    form = await guards.gm.tap(guards.turn, "Attack")
    assert getattr(form, "modal", None), form


async def test_the_group_remembers_after_its_first_member_dies(guards):
    await shoot(guards.gm, guards.turn, target="Doc", mode="Burst")
    await guards.gm("damage", target="Guard 1", amount="99")
    await next_round(guards)
    form = await guards.gm.tap(guards.turn, "Attack")
    assert ("Again" in guards.turn.buttons, chosen(form, "target")[:3], chosen(form, "mode")) == (True, "Doc", "Burst")


async def test_each_of_a_group_remembers_the_weapon(guards):
    await guards.gm("weapon add", target="Guard 1-3", name="Pistol", damage="1d4")
    await shoot(guards.gm, guards.turn, weapon="Pistol")
    await next_round(guards)
    await shoot(guards.gm, guards.turn)
    assert rounds(guards) == [30, 30, 30]


async def test_a_target_beyond_the_groups_size_is_not_dropped_in_silence(guards):
    await guards.gm("create operator", name="Brick", con=10, max_hp=30)
    await guards.gm("weapon add", target="Guard 1-3", name="Frag", damage="1d6 force", blast=True, magazine=1)
    card = await guards.gm("attack", by="Guard 1-2", target="Falke, Doc, Brick", weapon="Frag")
    assert "Brick" in card or any("Brick" in one for one in card.followups), card


async def test_attacked_so_far_counts_past_nine(squad):
    await squad.gm("create hostile", name="Rat", hp=1, count=12)
    await squad.gm("weapon add", target="Rat 1-12", name="Bite", damage="1d1")
    await squad.gm("fight start")
    await squad.gm("fight join", target="Rat 1-12", initiative=11, together=True)
    await squad.gm("fight join", target="Falke", initiative=5)
    turn = await squad.gm("fight next")
    with every_die(squad, 2):
        card = await shoot(squad.gm, turn)
    assert "attacked so far: Rat 1-12" in card, [line for line in card.text.splitlines() if "so far" in line]


async def test_a_groups_ammunition_lines_say_whose_they_are(armed):
    await armed.gm("character edit", target="Doc", player=armed.sam.actor)
    card = await armed.sam("attack", by="Falke, Doc", target="Guard 1", weapon="M4")
    assert card.text.splitlines().count("M4 7/8") < 2


async def test_a_group_cannot_mix_hidden_targets_with_seen_ones(guards):
    await guards.gm("create hostile", name="Spy", hp=9, hidden=True)
    assert (await guards.gm("attack", by="Guard 1-3", target="Falke, Spy")).refuses("Attack the hidden separately")
    card = await guards.gm("attack", by="Guard 1-2", target="Falke")
    assert (await guards.gm("fix", entry=card.number, target="Falke, Spy")).refuses("Attack the hidden separately")
