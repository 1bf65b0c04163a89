import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.dice import every_die
from tests.reading import refused, says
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


async def apply(game, entry, **changes):
    return await game.gm.tap(await game.gm("fix", entry=entry.number, **changes), "Apply")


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
