import random

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import conditions, refused, says


async def fix(game, card, **options):
    preview = await game.gm.fix(entry=card.number, **options)
    assert "Apply" in preview.buttons, preview
    applied = await game.gm.tap(preview, "Apply")
    assert not refused(applied), applied
    return applied


async def hit(game, target, amount, **options):
    return await game.gm.damage(target=target, amount=str(amount), **options)


async def turns(game, count):
    return [await game.gm.fight_next() for _ in range(count)][-1]


def act(chance, names):
    """A command and its options."""
    target, amount = chance.choice(names), chance.choice(["2", "5", "1d6", "2d4+1"])
    if "Falke" in names:
        kind = chance.choice(["", " piercing", " cold", " stress"])
        return chance.choice(
            [
                ("damage", {"target": target, "amount": amount + kind}),
                ("heal", {"target": target, "amount": amount, "source": chance.choice(["natural", "temp"])}),
                ("attack", {"target": target, "by": "Guard 3", "mode": chance.choice(["single", "burst"])}),
                ("condition_add", {"target": target, "name": "Half cover", "rounds": 2}),
                ("fight_next", {}),
            ]
        )
    return chance.choice(
        [("damage", {"target": target, "amount": "1"}), ("heal", {"target": target, "amount": amount})]
    )


async def play(game, script):
    return [await getattr(game.gm, command)(**options) for command, options in script]


async def take_back(game, cards):
    for _ in range(sum(not refused(card) for card in cards)):
        await game.gm.undo()


async def apply(game, entry, **changes):
    return await game.gm.tap(await game.gm.fix(entry=entry.number, **changes), "Apply")


async def take_out(game, card, **options):
    preview = await game.gm.fix(entry=card.number, **options)
    return preview if refused(preview) else await game.gm.tap(preview, "Apply")


async def test_a_new_amount_keeps_the_damage_type_that_was_typed_with_the_old(squad):
    await squad.gm.character_edit(target="Falke", resist="fire")
    for options in ({"amount": "20", "type": "fire"}, {"amount": "20 fire"}):
        before = squad.hp("Falke")
        await fix(squad, await squad.gm.damage(target="Falke", **options), amount="8")
        assert before - squad.hp("Falke") == 4, options


async def test_a_die_that_is_newly_needed_is_rolled_once_for_the_preview_and_kept(squad):
    wrong = await hit(squad, "Falke", 2)
    await hit(squad, "Falke", "3 piercing")
    squad.roll(50)
    await fix(squad, wrong, amount="20")
    assert squad.stored("Falke", "hp", "bleed") == (11, "bleed")


async def test_what_cannot_be_fixed_is_refused_with_its_cause(squad, monkeypatch):
    wrong = await hit(squad, "Falke", 5)
    waiting = await squad.sam.damage(target="Guard 1", amount="5")
    prone = await squad.gm.condition_add(target="Doc", name="Prone")
    await squad.fight("Falke")
    turn, before = await turns(squad, 1), squad.sheets()
    assert (await squad.sam.fix(entry=wrong.number)).refuses("Only a GM")
    for number, options, cause in (
        (999, {}, "no entry #999"),
        (waiting.number, {}, "Reject it"),
        (turn.number, {}, "not an action"),
        (wrong.number, {"target": "Nobody"}, "Nobody"),
        (wrong.number, {"amount": "2d"}, "2d"),
        (prone.number, {"amount": "3"}, "amount"),
    ):
        assert (await squad.gm.fix(entry=number, **options)).refuses(cause), cause
    assert limits.FIX_DEPTH == 200
    monkeypatch.setattr(limits, "FIX_DEPTH", 2)
    assert (await squad.gm.fix(entry=wrong.number)).refuses("entries back") and squad.sheets() == before


async def test_an_entry_voided_by_one_fix_stands_again_when_the_next_fix_makes_sense_of_it(squad):
    wrong = await hit(squad, "Falke", 34)
    await squad.gm.deathsave(target="Falke", roll=4)
    await fix(squad, wrong, amount="4")
    await fix(squad, wrong, amount="35")
    assert squad.stored("Falke", "hp", "failures") == (0, 1)


async def test_a_save_that_would_have_been_owed_is_mentioned_and_not_rolled(squad):
    await squad.fight("Guard 1", "Falke")
    await turns(squad, 1)
    wrong = await hit(squad, "Falke", 4)
    await turns(squad, 2)
    assert says(await fix(squad, wrong, amount="34"), "would have owed", "not rolled")
    assert squad.stored("Falke", "state", "failures", "saves_due") == ("dying", 0, 0)
    assert "Roll death save" in (await turns(squad, 1)).buttons


async def test_ticks_and_countdowns_follow_the_corrected_sheet_and_the_turn_stays(squad):
    board = await squad.fight("Guard 1", "Falke", "Doc")
    await turns(squad, 1)
    bleed = await squad.gm.gm_set(target="Falke", bleed="bleed")
    slow = await squad.gm.condition_add(target="Falke", name="Slowed", rounds=3)
    tick = await turns(squad, 4)
    await turns(squad, 2)
    await fix(squad, bleed, target="Doc")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (34, 20) and "Bleed" not in tick
    await fix(squad, slow, target="Doc")
    assert (conditions(squad, "Falke"), conditions(squad, "Doc")) == ({}, {"Slowed": 1})
    assert "Round 3: Guard 1's turn" in board


async def test_stress_a_knockout_and_narcotics_move_with_their_dice(squad):
    await squad.fight("Guard 1", "Falke", "Doc")
    await turns(squad, 1)
    await hit(squad, "Falke, Doc", 15)
    squad.roll(2, 2)
    fear = await hit(squad, "Falke", "34 stress")
    await fix(squad, fear, target="Doc")
    assert squad.stored("Falke", "stress", "shaken") == (0, 0) and squad.stored("Doc", "stress", "shaken") == (18, 1)
    squad.roll(2, 3)
    drug = await squad.gm.heal(target="Falke", source="narcotics")
    await turns(squad, 1)
    await fix(squad, drug)
    assert squad.hp("Falke") == 19
    squad.roll(1, 2)
    blow = await hit(squad, "Doc", "15 subdual")
    await turns(squad, 1)
    assert "Unconscious" in conditions(squad, "Doc")
    await fix(squad, blow)
    assert not conditions(squad, "Doc")
    await turns(squad, 3)
    assert squad.hp("Falke") == 19


async def test_a_shot_keeps_its_roll_at_a_new_target_and_gives_back_its_rounds_if_taken_out(squad):
    await squad.gm.weapon_add(target="Falke", name="M4", damage="1d8", magazine=30)
    await squad.gm.character_edit(target="Guard 3", ac=19)
    squad.roll(12, 7, 12, 5)
    burst = await squad.sam.attack(target="Guard 1", mode="burst")
    await squad.gm.confirm(burst)
    await squad.gm.attack(target="Guard 1", by="Falke")

    def state():
        return [squad.hp(f"Guard {n}") for n in (1, 2, 3)], squad.stored("Falke", "weapons")[0]["loaded"]

    await fix(squad, burst, target="Guard 3")
    assert state() == ([17, 20, 20], 26) and says(burst, "miss")
    card = await fix(squad, burst, target="Guard 2")
    assert state() == ([17, 15, 20], 26) and "/20" not in card.text + burst.text
    await fix(squad, burst)
    assert state() == ([17, 20, 20], 29)


async def test_a_later_shot_by_someone_who_was_really_down_is_void(squad):
    await squad.gm.weapon_add(target="Guard 1", name="AK", damage="1d8", magazine=30)
    wrong = await hit(squad, "Guard 2", 30)
    squad.roll(15, 6)
    reply = await squad.gm.attack(target="Doc", by="Guard 1")
    await fix(squad, wrong, target="Guard 1")
    assert (squad.hp("Doc"), squad.hp("Guard 2")) == (22, 20) and says(reply, "void")


async def test_a_later_action_is_replayed_under_the_house_rules_of_its_day(squad):
    await squad.gm.gm_settings(second_wind="full")
    wrong = await hit(squad, "Falke", 20)
    squad.roll(7)
    await squad.gm.heal(target="Falke", source="second_wind", by="Falke")
    await squad.gm.gm_settings(second_wind="divided")
    await fix(squad, wrong, amount="18")
    assert squad.hp("Falke") == 26


async def test_a_waiting_roll_is_worked_out_on_the_corrected_sheet(squad):
    wrong = await hit(squad, "Falke", 20)
    heal = await squad.ana.heal(target="Falke", amount="4")
    await fix(squad, wrong, amount="10")
    assert "28/34" in heal
    await squad.gm.confirm(heal)
    assert squad.hp("Falke") == 28


@pytest.mark.parametrize(("table", "seed"), [("squad", 1), ("squad", 11), ("band", 5)])
async def test_a_fix_gives_the_sheets_of_playing_it_right_and_its_undo_restores_them(squad, band, table, seed):
    """Every die shows one face, so that both histories have the same dice."""
    game, chance = squad, random.Random(seed)
    names = ["Falke", "Guard 1"] if table == "squad" else ["Bob", "Wolf"]
    await game.gm.weapon_add(target="Guard 3", name="AK", damage="1d4", magazine=30, to_hit=9)
    await game.gm.gm_set(target="Guard 1", max_hp=50, hp=30)
    await game.fight(*names)
    await turns(game, 1)
    for _ in range(2):
        wrong = {"target": chance.choice(names), "amount": str(chance.randint(1, 7 if table == "band" else 18))}
        other = next(name for name in names if name != wrong["target"])
        change = chance.choice([{}, {"target": other}, {"amount": str(chance.randint(1, 7))}])
        later, start = [act(chance, names) for _ in range(6)], game.sheets()
        with every_die(game, chance.randint(2, 12)):
            cards = await play(game, [("damage", wrong), *later])
            later = [step for step, card in zip(later, cards[1:], strict=True) if not refused(card)]
            played = game.sheets()
            await fix(game, cards[0], **change)
            fixed = game.sheets()
            await game.gm.undo()
            assert game.sheets() == played
            await take_back(game, cards)
            assert game.sheets() == start
            cards = await play(game, [("damage", wrong | change)] * bool(change) + later)
            assert game.sheets() == fixed, (wrong, change, later)
            await take_back(game, cards)


async def test_what_a_fix_rewrote_is_undone_only_after_the_fix_even_if_it_now_changes_no_sheet(squad):
    before = squad.sheets()
    wrong = await hit(squad, "Falke", 5)
    heal = await squad.gm.heal(target="Falke", amount="3", source="natural")
    first = await fix(squad, wrong)
    assert (await squad.gm.undo(entry=heal.number)).refuses(f"Undo #{first.number} first")
    second = await fix(squad, heal, amount="4")
    assert (await squad.gm.undo(entry=first.number)).refuses(f"Undo #{second.number} first")
    for card in (second, first, heal, wrong):
        assert says(await squad.gm.undo(), f"Undone: #{card.number}")
    assert squad.sheets() == before


async def test_confirming_the_latest_roll_makes_a_preview_stale(squad):
    wrong = await hit(squad, "Falke", 5)
    with every_die(squad, 2):
        roll = await squad.sam.damage(target="Falke", amount="1d4")
    preview = await squad.gm.fix(entry=wrong.number)
    await squad.gm.confirm(roll)
    assert says(await squad.gm.tap(preview, "Apply"), "moved on") and squad.hp("Falke") == 27


async def test_a_fix_asks_for_the_types_of_a_hit_that_had_several(squad):
    await squad.gm.character_edit(target="Falke", resist="fire")
    hit = await squad.gm.damage(target="Falke", amount="6 fire + 2 acid")
    assert (await squad.gm.fix(entry=hit.number, amount="8")).refuses("fire and acid damage. Give each part its")
    await apply(squad, hit, amount="4 fire + 4 acid")
    assert squad.hp("Falke") == 28


@pytest.mark.parametrize("also_dead", [[], ["Guard 3"]])
async def test_a_guard_who_was_wrongly_killed_and_cleared_away_is_back_after_the_fix(squad, also_dead):
    await squad.fight("Guard 1-3")
    slip = await squad.gm.damage(target="Guard 1", amount="99")
    for name in also_dead:
        await squad.gm.damage(target=name, amount="99")
    await squad.gm.tap(await squad.gm.fight_end(), "Clear away the defeated")
    preview = await squad.gm.fix(entry=slip.number, target="Guard 2")
    assert "Guard 1 is back: 20/20" in preview
    await squad.gm.tap(preview, "Apply")
    assert (squad.hp("Guard 1"), squad.hp("Guard 2")) == (20, 0) and not set(also_dead) & set(squad.sheets())
    await squad.gm.undo()
    assert "Guard 1" not in squad.sheets() and squad.hp("Guard 2") == 20


async def test_a_second_fix_of_an_attack_keeps_the_type(range_):
    with every_die(range_, 15):
        shot = await range_.gm.attack(by="Falke", target="Mark 1")
        for amount in ("3 fire", "5"):
            await range_.gm.tap(await range_.gm.fix(entry=shot.number, amount=amount), "Apply")
    assert "5 fire" in shot


async def test_taking_out_a_rename_never_leaves_two_characters_with_one_name(squad):
    rename = await squad.gm.character_edit(target="Falke", name="Hawk")
    await squad.ana.create_operator(name="Falke", con=10)
    await take_out(squad, rename)
    assert squad.query("SELECT count(*) FROM characters WHERE name = 'Falke'") == [(1,)]


async def test_a_fix_does_not_call_a_newer_target_deleted_or_drop_it_silently(squad):
    hit = await squad.gm.damage(target="Falke", amount="5")
    await squad.ana.create_operator(name="Newt", con=10)
    assert "deleted" not in await squad.gm.fix(entry=hit.number, target="Newt")
    assert "Newt" in await squad.gm.fix(entry=hit.number, target="Doc, Newt")


async def test_a_deletion_that_a_fix_rewrote_is_undone_after_the_fix(squad):
    hit = await squad.gm.damage(target="Falke", amount="5")
    deletion = await squad.gm.character_delete(target="Falke")
    fix = await take_out(squad, hit)
    assert (await squad.gm.undo(entry=deletion.number)).refuses(f"Undo #{fix.number} first")
    await squad.gm.undo(entry=fix.number)
    await squad.gm.undo(entry=deletion.number)
    assert "Undone" in deletion and squad.hp("Falke") == 29


async def test_a_fix_that_comes_after_a_waiting_attack_leaves_it_alone(range_):
    range_.roll(15, 4)
    shot = await range_.sam.attack(target="Mark 1")
    slip = await range_.gm.damage(target="Falke", amount="3")
    with every_die(range_):
        await range_.gm.tap(await range_.gm.fix(entry=slip.number, amount="34"), "Apply")
    assert "Waiting" in shot


async def test_a_lasting_wound_prompt_follows_the_hit_that_caused_it(band):
    wrong = await hit(band, "Bob", 11)
    prompt = band.last
    await fix(band, wrong, amount="9", target="Mira")
    assert (band.hp("Bob"), band.hp("Mira")) == (12, 1) and not prompt.card.rows
    inbox = await band.gm.gm_inbox()
    assert "Mira" in inbox and "Bob" not in inbox
    await band.gm.undo()
    inbox = await band.gm.gm_inbox()
    assert "Bob" in inbox and "Mira" not in inbox
