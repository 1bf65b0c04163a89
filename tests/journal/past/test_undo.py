import random
import re

import pytest

from tests.reading import conditions, refused, says


async def undo_as_advised(game, number):
    """The last answer, after undoing first whatever each refusal says to."""
    answer = await game.gm.undo(entry=number)
    if refused(answer) and (first := re.search(r"[Uu]ndo #(\d+)", answer.text)):
        assert not refused(await undo_as_advised(game, int(first[1]))), answer
        return await undo_as_advised(game, number)
    return answer


async def test_a_later_change_to_the_sheet_blocks_it_and_is_named(squad):
    first = await squad.gm.damage(target="Falke", amount="5")
    await squad.gm.damage(target="Falke", amount="3")
    last = await squad.gm.heal(target="Falke", amount="3")
    answer = await squad.gm.undo(entry=first.number)
    assert answer.refuses(f"#{last.number} changed Falke") and "/gm set" in answer
    deleted = await squad.gm.character_delete(target="Falke")
    assert (await squad.gm.undo(entry=last.number)).refuses(f"#{deleted.number} changed Falke")


async def test_what_a_player_may_take_back(squad):
    typed = await squad.sam.damage(target="Doc", amount="3")
    assert (await squad.ana.undo(entry=typed.number)).refuses("someone else's")
    assert "Withdrawn" in await squad.sam.undo() and "withdrawn by Sam" in typed
    squad.roll(1)
    rolled = await squad.sam.damage(target="Doc", amount="1d4")
    assert (await squad.sam.undo()).refuses("free reroll")
    await squad.gm.confirm(rolled)
    assert (await squad.sam.tap(rolled, "Undo")).refuses("a GM confirmed")


async def test_a_hidden_die_does_not_stop_a_typed_roll_being_withdrawn(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    squad.roll(2)
    await squad.ana.stabilize(target="Falke", roll=14)
    assert "Withdrawn" in await squad.ana.undo()


async def test_cancelling_a_bad_roll_by_another_action_is_no_way_to_a_reroll(squad):
    await squad.gm.gm_settings(confirm="key")
    await squad.gm.gm_set(target="Falke", hp=0, failures=2)
    await squad.gm.fight_start()
    squad.roll(3)
    save = await squad.sam.deathsave()
    assert (await squad.sam.fight_join(initiative=5)).refuses(f"settled #{save.number}")
    assert "Waiting" in await squad.ana.heal(target="Falke", amount="1")
    assert "Withdrawn" in await squad.ana.undo() and "Waiting" in save


async def test_a_heal_cannot_be_undone_past_the_turn_start_that_it_spared_a_save(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Falke")
    healed = await squad.gm.heal(target="Falke", amount="4")
    turn = await squad.gm.fight_next()
    assert (await squad.gm.undo(entry=healed.number)).refuses(f"Undo #{turn.number} first")


async def test_undo_never_makes_two_of_a_name_or_a_fighter_without_a_sheet(squad):
    deleted = await squad.gm.character_delete(target="Doc")
    made = await squad.ana.create_operator(name="doc", con=10)
    assert (await squad.gm.undo(entry=deleted.number)).refuses("now named Doc")
    await squad.fight("doc")
    assert (await squad.gm.undo(entry=made.number)).refuses("without a sheet")


async def test_undoing_any_run_of_actions_restores_each_step_exactly(squad):
    chance = squad.dice.otherwise = random.Random(3)
    await squad.sam.create_adventurer(name="Bob", hp=6)
    await squad.fight("Falke", "Bob", "Guard 1", "Doc")
    moves = [
        *[("damage", {"amount": amount}) for amount in ("5", "3d8 piercing", "2d6 stun")],
        ("heal", {"amount": "1d6"}),
        ("heal", {"source": "trauma_kit"}),
        ("condition_add", {"name": "Pinned", "rounds": 2}),
        ("wound_add", {"kind": "roll"}),
        *[(command, {}) for command in ("deathsave", "stabilize", "fight_join", "fight_remove", "rest_short")],
        *[("fight_next", None)] * 5,
    ]

    def state():
        return squad.query("SELECT * FROM characters"), squad.query("SELECT * FROM fights")

    states = []
    while len(states) < 60:
        before, (command, options) = state(), chance.choice(moves)
        target = {} if options is None else {"target": chance.choice(["Falke", "Bob", "Guard 1", "Doc"]), **options}
        if (await getattr(squad.gm, command)(**target)).card.embeds:
            states.append(before)
    for before in reversed(states):
        assert "Undone" in await squad.gm.undo()
        assert state() == before


async def test_every_roll_that_it_voided_comes_back_but_none_that_was_closed_otherwise(band):
    hits = [await who.damage(target="Wolf", amount="2") for who in (band.sam, band.ana, band.sam, band.ana)]
    await band.gm.reject(hits[2])
    await band.ana.undo(entry=hits[3].number)
    other = await band.sam.damage(target="Mira", amount="2")
    mistake = await band.gm.damage(target="Wolf", amount="99")
    await band.gm.damage(target="Mira", amount="99")
    await band.gm.tap(mistake, "Undo")
    assert ["Waiting" in card for card in (*hits, other)] == [True, True, False, False, False]
    for card in hits:
        await band.gm.confirm(card)
    assert band.hp("Wolf") == 6


async def test_a_death_save_that_an_undone_heal_voided_is_not_rolled_again(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Falke", "Doc")
    turn = await squad.gm.fight_next()
    squad.roll(4)
    save = await squad.sam.deathsave()
    await squad.gm.heal(target="Falke", amount="5")
    await squad.gm.undo()
    assert "Waiting" in save and turn.buttons == ["End turn"]
    assert (await squad.sam.deathsave()).refuses("already waiting")
    await squad.gm.confirm(save)
    assert squad.stored("Falke", "failures") == 1


async def test_a_rest_that_an_undone_join_voided_waits_again(squad):
    await squad.gm.gm_set(target="Falke", hp=20)
    rest = await squad.sam.rest_long()
    await squad.fight("Falke")
    assert "Void" in rest
    await squad.gm.undo()
    await squad.gm.confirm(rest)
    assert squad.hp("Falke") == 34


async def test_a_roll_that_an_undone_confirmation_voided_waits_again(squad):
    kill, graze = [await squad.sam.damage(target="Guard 1", amount=amount) for amount in ("99", "5")]
    await squad.gm.confirm(kill)
    assert "Void" in graze
    await squad.gm.undo(entry=kill.number)
    await squad.gm.confirm(graze)
    assert squad.hp("Guard 1") == 17


async def test_a_roll_that_comes_back_can_be_voided_and_brought_back_again(squad):
    shot = await squad.sam.damage(target="Guard 1", amount="5")
    for _ in range(2):
        mistake = await squad.gm.damage(target="Guard 1", amount="99")
        assert "Void" in shot
        await squad.gm.tap(mistake, "Undo")
        assert "Waiting" in shot


async def test_undoing_the_turn_that_a_gm_insisted_on_brings_back_the_rescue(squad):
    await squad.gm.gm_set(target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.fight("Doc", "Falke")
    await squad.gm.fight_next()
    squad.roll(3, 4)
    patch = await squad.ana.heal(target="Falke", source="liquid_skin_patch")
    await squad.ana.fight_next()
    assert "Go on regardless" in squad.last.buttons
    await squad.gm.tap(squad.last, "Go on regardless")
    await squad.gm.undo()
    assert squad.stored("Falke", "state", "failures") == ("dying", 2) and "Waiting" in patch
    await squad.gm.confirm(patch)
    assert squad.hp("Falke") == 7


@pytest.mark.parametrize("restart", [False, True])
async def test_someone_passed_over_while_wrongly_dead_acts_next_with_their_tick_and_countdown(squad, restart):
    await squad.gm.gm_set(target="Guard 1", bleed="bleed")
    await squad.gm.condition_add(target="Guard 1", name="Marked", rounds=2)
    await squad.fight("Falke", "Guard 1", "Doc", "Guard 2")
    await squad.gm.fight_next()
    mistake = await squad.gm.damage(target="Guard 1", amount="99")
    docs = await squad.sam.fight_next()
    undone = await squad.gm.undo(entry=mistake.number)
    if restart:
        await squad.restart()
    assert "Round 1: Guard 1's turn" in await squad.ana.fight_next() and squad.hp("Guard 1") == 19
    assert says(undone, "Guard 1", "next") and "Doc's turn" in docs
    assert "Round 1: Guard 2's turn" in await squad.gm.fight_next() and conditions(squad, "Guard 1") == {"Marked": 1}
    for name in ("Falke", "Guard 1", "Doc"):
        assert f"Round 2: {name}'s turn" in await squad.gm.fight_next()


async def test_someone_passed_over_at_the_end_of_a_round_acts_next_too(band):
    await band.fight("Bob", "Mira", "Wolf")
    for _ in range(2):
        await band.gm.fight_next()
    mistake = await band.gm.damage(target="Wolf", amount="99")
    assert "Round 2: Bob's turn" in await band.gm.fight_next()
    await band.gm.undo(entry=mistake.number)
    assert "Wolf's turn" in await band.gm.fight_next() and "Mira's turn" in await band.gm.fight_next()


async def test_someone_who_missed_no_turn_gains_none(squad):
    await squad.fight("Guard 1", "Falke", "Doc", "Guard 2", "Guard 3")
    for _ in range(2):
        await squad.gm.fight_next()
    mistake = await squad.gm.damage(target="Guard 1, Guard 3", amount="99")
    await squad.gm.fight_next()
    assert "Undone" in await squad.gm.undo(entry=mistake.number)
    for turn in ("Round 1: Guard 2", "Round 1: Guard 3", "Round 2: Guard 1"):
        assert f"{turn}'s turn" in await squad.gm.fight_next()


async def test_undoing_a_join_after_a_later_one_gives_advice_that_works(squad):
    board = await squad.fight()
    first = await squad.gm.fight_join(target="Falke", initiative=9)
    await squad.gm.fight_join(target="Doc", initiative=5)
    assert "/gm set" not in await squad.gm.undo(entry=first.number)
    if "Falke" in board and refused(answer := await undo_as_advised(squad, first.number)):
        assert "/fight remove" in answer
        await squad.gm.fight_remove(target="Falke")
    assert "Falke" not in board


@pytest.mark.parametrize("moves", [[5], [7, 5]])
async def test_later_moves_that_cancel_out_are_still_undone_first(squad, moves):
    await squad.fight("Doc")
    await squad.gm.fight_join(target="Falke", initiative=9)
    first = await squad.gm.fight_join(target="Falke", initiative=5)
    later = [await squad.gm.fight_join(target="Falke", initiative=total) for total in moves]
    assert (await squad.gm.undo(entry=first.number)).refuses(f"Undo #{later[-1].number} first")
    for card in [*reversed(later), first]:
        assert f"Undone: #{card.number}" in await squad.gm.undo()


@pytest.mark.parametrize(
    ("command", "options"),
    [("damage", {"amount": "99"}), ("gm_set", {"state": "dead"}), ("character_delete", {})],
)
async def test_a_roll_that_an_undone_action_voided_waits_again_with_its_dice(squad, command, options):
    squad.roll(5, 6)
    shot = await squad.sam.damage(target="Guard 1", amount="2d6")
    await getattr(squad.gm, command)(target="Guard 1", **options)
    assert "Void" in shot
    await squad.restart()
    await squad.gm.undo()
    assert "Waiting" in shot and "Void" not in shot and "(5, 6)" in shot
    assert f"Confirm #{shot.number}" in (await squad.gm.gm_inbox()).buttons
    assert (await squad.sam.undo(entry=shot.number)).refuses("reroll")
    await squad.gm.confirm(shot)
    assert squad.hp("Guard 1") == 11


async def test_an_undo_cannot_be_undone_and_says_why(squad):
    hit = await squad.gm.damage(target="Falke", amount="3")
    await squad.gm.undo()
    assert "an undo itself" in await squad.gm.undo(entry=hit.number + 1)
