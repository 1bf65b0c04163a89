import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.helpers import exported
from tests.simulator.shooting import fire


async def fix(game, card, **options):
    preview = await game.gm("fix", entry=card.number, **options)
    assert "Apply" in preview.buttons, preview
    applied = await game.gm.tap(preview, "Apply")
    assert not refused(applied), applied
    return applied


async def hit(game, target, amount, **options):
    return await game.gm("damage", target=target, amount=str(amount), **options)


async def turns(game, count):
    return [await game.gm("fight next") for _ in range(count)][-1]


async def test_taking_out_a_hit_previews_privately_then_marks_the_card_and_log_until_undone(squad):
    wrong = await hit(squad, "Falke", 20)
    heal = await squad.gm("heal", target="Falke", amount="10", source="natural")
    await hit(squad, "Falke, Doc", 3)
    before, texts = squad.sheets(), (wrong.text, heal.text)
    await squad.gm.tap(await squad.gm("fix", entry=wrong.number), "Cancel")
    preview = await squad.gm("fix", entry=wrong.number)
    assert preview.private and says(preview, "Falke", "13/34", "31/34")
    assert squad.sheets() == before
    card = await squad.gm.tap(preview, "Apply")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (31, 19) and not card.private
    assert all(f"#{card.number}" in marked for marked in (wrong, heal))
    assert says(await squad.sam("log"), f"Taken out: #{wrong.number}")
    assert (await squad.gm("fix", entry=wrong.number)).refuses("nothing to fix")
    await squad.restart()
    await squad.gm("undo")
    assert squad.sheets() == before and (wrong.text, heal.text) == texts


async def test_a_new_target_takes_the_same_dice_and_a_new_amount_changes_later_healing(squad):
    squad.roll(5, 6)
    wrong = await hit(squad, "Guard 1", "2d6")
    await squad.gm("heal", target="Doc", amount="10", source="natural")
    await fix(squad, wrong, target="Doc")
    assert (squad.hp("Guard 1"), squad.hp("Doc")) == (20, 13) and says(wrong, "Doc takes 11")
    await fix(squad, wrong, amount="6")
    assert squad.hp("Doc") == 21 and says(wrong, "Doc takes 6")
    log = await squad.sam("log", target="Doc")
    assert f"#{wrong.number}" in log and "Doc takes 6" in log
    await squad.gm("undo")
    assert squad.hp("Doc") == 13 and says(wrong, "Doc takes 11")
    await squad.gm("undo")
    assert (squad.hp("Guard 1"), squad.hp("Doc")) == (11, 22) and "Doc" not in wrong


async def test_a_new_amount_keeps_the_damage_type_that_was_typed_with_the_old(squad):
    await squad.gm("character edit", target="Falke", resist="fire")
    for options in ({"amount": "20", "type": "fire"}, {"amount": "20 fire"}):
        before = squad.hp("Falke")
        await fix(squad, await squad.gm("damage", target="Falke", **options), amount="8")
        assert before - squad.hp("Falke") == 4, options


async def test_a_die_that_is_newly_needed_is_rolled_once_for_the_preview_and_kept(squad):
    wrong = await hit(squad, "Falke", 2)
    await hit(squad, "Falke", "3 piercing")
    squad.roll(50)
    await fix(squad, wrong, amount="20")
    assert squad.stored("Falke", "hp", "bleed") == (11, "bleed")


async def test_a_stale_preview_is_shown_afresh_and_a_used_one_changes_nothing(squad):
    wrong = await hit(squad, "Falke", 20)
    preview = await squad.gm("fix", entry=wrong.number, amount="2")
    rival = await squad.gm("fix", entry=wrong.number, amount="9")
    await hit(squad, "Falke", 5)
    again = await squad.gm.tap(preview, "Apply")
    assert again.private and says(again, "moved on", "27/34") and squad.hp("Falke") == 9
    await squad.restart()
    apply = again.controls[0]["custom_id"]
    assert says(await squad.gm.tap(again, "Apply"), "Fixed") and not again.buttons
    assert says(await squad.gm.tap(rival, "Apply"), "moved on") and squad.hp("Falke") == 27
    # A second tap can be on its way before the first has closed the preview.
    rival.raw.components[0]["components"][0]["custom_id"] = apply
    assert (await squad.gm.tap(rival, "Apply")).refuses("has been used") and squad.hp("Falke") == 27


async def test_what_cannot_be_fixed_is_refused_with_its_cause(squad, monkeypatch):
    wrong = await hit(squad, "Falke", 5)
    waiting = await squad.sam("damage", target="Guard 1", amount="5")
    prone = await squad.gm("condition add", target="Doc", name="Prone")
    await squad.fight("Falke")
    turn, before = await turns(squad, 1), squad.sheets()
    assert (await squad.sam("fix", entry=wrong.number)).refuses("Only a GM")
    for number, options, cause in (
        (999, {}, "no entry #999"),
        (waiting.number, {}, "Reject it"),
        (turn.number, {}, "not an action"),
        (wrong.number, {"target": "Nobody"}, "Nobody"),
        (wrong.number, {"amount": "2d"}, "2d"),
        (prone.number, {"amount": "3"}, "amount"),
    ):
        assert (await squad.gm("fix", entry=number, **options)).refuses(cause), cause
    assert limits.FIX_DEPTH == 200
    monkeypatch.setattr(limits, "FIX_DEPTH", 2)
    assert (await squad.gm("fix", entry=wrong.number)).refuses("entries back") and squad.sheets() == before


async def test_a_save_and_first_aid_for_someone_who_was_never_down_are_void_and_the_item_returns(squad):
    await squad.gm("character stock", target="Doc", item="epinephrine", count=1)
    await squad.fight("Guard 1", "Falke")
    await turns(squad, 1)
    wrong = await hit(squad, "Falke", 34)
    await turns(squad, 1)
    save = await squad.gm("deathsave", target="Falke", roll=4)
    aid = await squad.gm("heal", target="Falke", source="epinephrine", by="Doc", amount="9")
    before = squad.sheets()
    assert says(await squad.gm("recap"), "took 34", "1 save")
    card = await fix(squad, wrong, amount="4")
    assert squad.stored("Falke", "hp", "failures", "conditions") == (30, 0, [])
    assert squad.stored("Doc", "stock") == {"epinephrine": 1}
    assert all(says(one, "void") and f"#{one.number}" in card for one in (save, aid))
    recap = await squad.gm("recap")
    assert says(recap, "took 4, healed 0", "corrected") and "save" not in recap
    await squad.gm("undo")
    assert squad.sheets() == before and not says(save, "void") and says(await squad.gm("recap"), "took 34")


async def test_a_recap_is_marked_as_corrected_when_a_hit_is_taken_out(squad):
    await squad.fight("Falke")
    await turns(squad, 1)
    wrong = await hit(squad, "Falke", 20)
    await squad.gm("fight end")
    await fix(squad, wrong)
    assert says(await squad.sam("recap"), "took 0", "corrected")


async def test_an_entry_voided_by_one_fix_stands_again_when_the_next_fix_makes_sense_of_it(squad):
    wrong = await hit(squad, "Falke", 34)
    await squad.gm("deathsave", target="Falke", roll=4)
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
    bleed = await squad.gm("gm set", target="Falke", bleed="bleed")
    slow = await squad.gm("condition add", target="Falke", name="Slowed", rounds=3)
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
    drug = await squad.gm("heal", target="Falke", source="narcotics")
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
    await squad.gm("weapon add", target="Falke", name="M4", damage="1d8", magazine=30)
    await squad.gm("character edit", target="Guard 3", ac=19)
    squad.roll(12, 7, 12, 5)
    burst = await squad.sam("attack", target="Guard 1", mode="burst")
    await squad.gm.react(burst)
    await squad.gm("attack", target="Guard 1", by="Falke")

    def state():
        return [squad.hp(f"Guard {n}") for n in (1, 2, 3)], squad.stored("Falke", "weapons")[0]["loaded"]

    await fix(squad, burst, target="Guard 3")
    assert state() == ([17, 20, 20], 26) and says(burst, "miss")
    card = await fix(squad, burst, target="Guard 2")
    assert state() == ([17, 15, 20], 26) and "/20" not in card.text + burst.text
    await fix(squad, burst)
    assert state() == ([17, 20, 20], 29)


async def test_a_later_shot_by_someone_who_was_really_down_is_void(squad):
    await squad.gm("weapon add", target="Guard 1", name="AK", damage="1d8", magazine=30)
    wrong = await hit(squad, "Guard 2", 30)
    squad.roll(15, 6)
    reply = await squad.gm("attack", target="Doc", by="Guard 1")
    await fix(squad, wrong, target="Guard 1")
    assert (squad.hp("Doc"), squad.hp("Guard 2")) == (22, 20) and says(reply, "void")


async def test_a_later_action_is_replayed_under_the_house_rules_of_its_day(squad):
    await squad.gm("gm settings", second_wind="full")
    wrong = await hit(squad, "Falke", 20)
    squad.roll(7)
    await squad.gm("heal", target="Falke", source="second_wind", by="Falke")
    await squad.gm("gm settings", second_wind="divided")
    await fix(squad, wrong, amount="18")
    assert squad.hp("Falke") == 26


async def test_a_waiting_roll_is_worked_out_on_the_corrected_sheet(squad):
    wrong = await hit(squad, "Falke", 20)
    heal = await squad.ana("heal", target="Falke", amount="4")
    await fix(squad, wrong, amount="10")
    assert "28/34" in heal
    await squad.gm.react(heal)
    assert squad.hp("Falke") == 28


async def test_a_refused_undo_offers_the_fix_to_a_gm_only(squad):
    await squad.gm("gm settings", confirm="off")
    wrong = await squad.sam("damage", target="Doc", amount="9")
    await hit(squad, "Doc", 2)
    told = await squad.sam("undo", entry=wrong.number)
    assert told.refuses("/fix") and not told.buttons
    offer = await squad.gm("undo", entry=wrong.number)
    await squad.gm.tap(await squad.gm.tap(offer, "Preview the fix"), "Apply")
    assert squad.hp("Doc") == 20
    assert refused(await squad.sam("undo", entry=squad.last.number)) and squad.hp("Doc") == 20


async def test_a_lasting_wound_prompt_follows_the_hit_that_caused_it(band):
    wrong = await hit(band, "Bob", 11)
    prompt = band.last
    await fix(band, wrong, amount="9", target="Mira")
    assert (band.hp("Bob"), band.hp("Mira")) == (12, 1) and not prompt.controls
    inbox = await band.gm("gm inbox")
    assert "Mira" in inbox and "Bob" not in inbox
    await band.gm("undo")
    inbox = await band.gm("gm inbox")
    assert "Bob" in inbox and "Mira" not in inbox


async def test_a_lasting_wound_picked_for_a_hit_that_is_taken_out_goes_with_it(band):
    wrong = await hit(band, "Bob", 11)
    await band.gm.pick(band.last, "lost_eye")
    await fix(band, wrong)
    assert band.stored("Bob", "hp", "wounds") == (12, [])


async def test_an_entry_from_the_first_release_stops_the_replay_and_is_named(game):
    await game.bot.journal.database.close()
    shutil.copyfile(Path(__file__).parents[2] / "releases/0.1.0/database.sqlite", game.database)
    await game.restart(away=3600)
    before = await exported(game)
    assert (await game.gm("fix", entry=47)).refuses("#49 was stored by an earlier release")
    assert await exported(game) == before
    await game.gm.tap(await game.gm("fix", entry=56, amount="6"), "Apply")
    assert game.hp("Zoë 龍") == 24
    await game.gm("undo")
    assert await exported(game) == before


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
                ("condition add", {"target": target, "name": "Half cover", "rounds": 2}),
                ("fight next", {}),
            ]
        )
    return chance.choice(
        [("damage", {"target": target, "amount": "1"}), ("heal", {"target": target, "amount": amount})]
    )


async def play(game, script):
    return [await game.gm(command, **options) for command, options in script]


async def take_back(game, cards):
    for _ in range(sum(not refused(card) for card in cards)):
        await game.gm("undo")


@pytest.mark.parametrize(("table", "seed"), [("squad", 1), ("squad", 11), ("band", 5)])
async def test_a_fix_gives_the_sheets_of_playing_it_right_and_its_undo_restores_them(squad, band, table, seed):
    """Every die shows one face, so that both histories have the same dice."""
    game, chance = squad, random.Random(seed)
    names = ["Falke", "Guard 1"] if table == "squad" else ["Bob", "Wolf"]
    await game.gm("weapon add", target="Guard 3", name="AK", damage="1d4", magazine=30, to_hit=9)
    await game.gm("gm set", target="Guard 1", max_hp=50, hp=30)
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
            await game.gm("undo")
            assert game.sheets() == played
            await take_back(game, cards)
            assert game.sheets() == start
            cards = await play(game, [("damage", wrong | change)] * bool(change) + later)
            assert game.sheets() == fixed, (wrong, change, later)
            await take_back(game, cards)


async def test_what_a_fix_rewrote_is_undone_only_after_the_fix_even_if_it_now_changes_no_sheet(squad):
    before = squad.sheets()
    wrong = await hit(squad, "Falke", 5)
    heal = await squad.gm("heal", target="Falke", amount="3", source="natural")
    first = await fix(squad, wrong)
    assert (await squad.gm("undo", entry=heal.number)).refuses(f"Undo #{first.number} first")
    second = await fix(squad, heal, amount="4")
    assert (await squad.gm("undo", entry=first.number)).refuses(f"Undo #{second.number} first")
    for card in (second, first, heal, wrong):
        assert says(await squad.gm("undo"), f"Undone: #{card.number}")
    assert squad.sheets() == before


async def test_confirming_the_latest_roll_makes_a_preview_stale(squad):
    wrong = await hit(squad, "Falke", 5)
    with every_die(squad, 2):
        roll = await squad.sam("damage", target="Falke", amount="1d4")
    preview = await squad.gm("fix", entry=wrong.number)
    await squad.gm.react(roll)
    assert says(await squad.gm.tap(preview, "Apply"), "moved on") and squad.hp("Falke") == 27


async def apply(game, entry, **changes):
    return await game.gm.tap(await game.gm("fix", entry=entry.number, **changes), "Apply")


async def test_a_fix_asks_for_the_types_of_a_hit_that_had_several(squad):
    await squad.gm("character edit", target="Falke", resist="fire")
    hit = await squad.gm("damage", target="Falke", amount="6 fire + 2 acid")
    assert (await squad.gm("fix", entry=hit.number, amount="8")).refuses("fire and acid damage. Give each part its")
    await apply(squad, hit, amount="4 fire + 4 acid")
    assert squad.hp("Falke") == 28


@pytest.mark.parametrize(
    ("faces", "options"),
    [((15, 4), {}), ((20, 4, 4), {}), ((1, 19, 4, 4, 4, 1, 19, 4, 4), {"mode": "auto", "volleys": 2})],
    ids=["a hit", "a critical hit", "two volleys"],
)
async def test_a_fix_replaces_all_of_an_attacks_damage(range_, faces, options):
    await range_.gm("character edit", target="Mark 1", resist="piercing")
    with every_die(range_, 4):
        range_.roll(*faces)
        shot = await range_.gm("attack", by="Falke", target="Mark 1", **options)
        await apply(range_, shot, amount="6")
    assert range_.hp("Mark 1") == 9996 and "for 6 piercing" in shot
    with every_die(range_, 15):
        assert "for 6 piercing" not in await range_.gm.tap(shot, "Again")


async def test_a_miss_has_no_damage_to_fix(range_):
    await fire(range_, 2)
    assert (await range_.gm("fix", entry=range_.card.number, amount="3")).refuses("hits nobody")


@pytest.mark.parametrize("already_set_aside", [True, False])
async def test_a_fix_across_an_unreadable_entry_is_refused_by_its_number(squad, already_set_aside):
    slip = await squad.gm("damage", target="Falke", amount="3")
    torn = await squad.gm("damage", target="Falke", amount="5")
    later = await squad.gm("damage", target="Falke", amount="1")
    with closing(sqlite3.connect(squad.database)) as db, db:
        db.execute("UPDATE entries SET data = x'00' WHERE number = ?", (torn.number,))
    if already_set_aside:
        await squad.gm("log")
    assert (await squad.gm("fix", entry=slip.number)).refuses(f"#{torn.number} cannot be read")
    await apply(squad, later)
    assert squad.hp("Falke") == 26


@pytest.mark.parametrize("also_dead", [[], ["Guard 3"]])
async def test_a_guard_who_was_wrongly_killed_and_cleared_away_is_back_after_the_fix(squad, also_dead):
    await squad.fight("Guard 1-3")
    slip = await squad.gm("damage", target="Guard 1", amount="99")
    for name in also_dead:
        await squad.gm("damage", target=name, amount="99")
    await squad.gm.tap(await squad.gm("fight end"), "Clear away the defeated")
    preview = await squad.gm("fix", entry=slip.number, target="Guard 2")
    assert "Guard 1 is back: 20/20" in preview
    await squad.gm.tap(preview, "Apply")
    assert (squad.hp("Guard 1"), squad.hp("Guard 2")) == (20, 0) and not set(also_dead) & set(squad.sheets())
    await squad.gm("undo")
    assert "Guard 1" not in squad.sheets() and squad.hp("Guard 2") == 20


async def test_a_second_fix_of_an_attack_keeps_the_type(range_):
    with every_die(range_, 15):
        shot = await range_.gm("attack", by="Falke", target="Mark 1")
        for amount in ("3 fire", "5"):
            await range_.gm.tap(await range_.gm("fix", entry=shot.number, amount=amount), "Apply")
    assert "5 fire" in shot


async def take_out(game, card, **options):
    preview = await game.gm("fix", entry=card.number, **options)
    return preview if refused(preview) else await game.gm.tap(preview, "Apply")


async def test_taking_out_a_rename_never_leaves_two_characters_with_one_name(squad):
    rename = await squad.gm("character edit", target="Falke", name="Hawk")
    await squad.ana("create operator", name="Falke", con=10)
    await take_out(squad, rename)
    assert squad.query("SELECT count(*) FROM characters WHERE name = 'Falke'") == [(1,)]


async def test_a_fix_does_not_call_a_newer_target_deleted_or_drop_it_silently(squad):
    hit = await squad.gm("damage", target="Falke", amount="5")
    await squad.ana("create operator", name="Newt", con=10)
    assert "deleted" not in await squad.gm("fix", entry=hit.number, target="Newt")
    assert "Newt" in await squad.gm("fix", entry=hit.number, target="Doc, Newt")


async def test_a_deletion_that_a_fix_rewrote_is_undone_after_the_fix(squad):
    hit = await squad.gm("damage", target="Falke", amount="5")
    deletion = await squad.gm("character delete", target="Falke")
    fix = await take_out(squad, hit)
    assert (await squad.gm("undo", entry=deletion.number)).refuses(f"Undo #{fix.number} first")
    await squad.gm("undo", entry=fix.number)
    await squad.gm("undo", entry=deletion.number)
    assert "Undone" in deletion and squad.hp("Falke") == 29


async def test_a_fix_that_downs_an_attacker_voids_their_waiting_attack_and_its_undo_brings_that_back(range_):
    slip = await range_.gm("damage", target="Falke", amount="3")
    range_.roll(15, 4)
    shot = await range_.sam("attack", target="Mark 1")
    preview = await range_.gm("fix", entry=slip.number, amount="34")
    assert says(preview, f"#{shot.number}", "void") and "Waiting" in shot
    await range_.gm.tap(preview, "Apply")
    await range_.gm.react(shot)
    assert "Void" in shot and range_.hp("Mark 1") == 9999
    await range_.gm("undo")
    assert "Waiting" in shot
    await range_.gm.tap(await range_.gm("gm inbox"), f"Confirm #{shot.number}")
    assert range_.hp("Mark 1") == 9992


async def test_a_fix_that_comes_after_a_waiting_attack_leaves_it_alone(range_):
    range_.roll(15, 4)
    shot = await range_.sam("attack", target="Mark 1")
    slip = await range_.gm("damage", target="Falke", amount="3")
    with every_die(range_):
        await range_.gm.tap(await range_.gm("fix", entry=slip.number, amount="34"), "Apply")
    assert "Waiting" in shot
