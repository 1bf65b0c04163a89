"""Corners where two features meet."""

import json

from tests.reading import holds, refused


async def take_out(game, card, **options):
    preview = await game.gm("fix", entry=card.number, **options)
    return preview if refused(preview) else await game.gm.tap(preview, "Apply")


async def test_heal_on_a_shared_turn_does_not_crash_for_a_character_of_the_other_game(squad):
    bea = squad.member("Bea")
    await bea("create adventurer", name="Bob", hp=12)
    await squad.gm("weapon add", target="Falke", name="M4", damage="1d6")
    await squad.gm("fight start")
    await squad.gm("fight join", target="Falke, Bob", initiative=10, together=True)
    answer = await bea.tap(await squad.gm("fight next"), "Heal")
    assert getattr(answer, "modal", None) or refused(answer), answer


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


async def test_a_long_library_counts_the_encounters_that_it_leaves_out(game):
    guard = {"name": "Guard", "rules": "triage", "hostile": True, "hp": 9, "max_hp": 9}
    names = [f"Ambush at the old mill, part {n:03}" for n in range(200)]
    file = {"format": 1, "characters": [], "encounters": [{"name": name, "characters": [guard]} for name in names]}
    await game.gm("gm import", file=("a.json", json.dumps(file).encode()))
    card = await game.gm("encounter list")
    missing = sum(name not in card for name in names)
    assert not missing or f"and {missing} more" in card, (missing, card.text[-20:])


async def test_a_held_turn_still_goes_on_after_one_who_shared_the_last_is_removed(squad):
    await squad.gm("gm set", target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.gm("fight start")
    await squad.gm("fight join", target="Guard 1-2", initiative=12, together=True)
    await squad.gm("fight join", target="Falke", initiative=10)
    await squad.gm("fight next")
    squad.roll(3, 4)
    patch = await squad.ana("heal", target="Falke", source="liquid_skin_patch")
    await squad.gm("fight next")
    assert holds(squad)
    await squad.gm("fight remove", target="Guard 2")
    await squad.gm.react(patch)
    assert "Falke's turn" in squad.last


async def test_a_held_rest_of_a_hidden_creature_tells_players_nothing(band):
    await band.gm("gm set", target="Wolf", hp=1)
    await band.gm("wound add", target="Wolf", kind="ruptured_organ")
    heal = await band.ana("heal", target="Wolf", amount="5")
    await band.gm("character hide", target="Wolf")
    rest = await band.gm("rest long", target="Wolf")
    await band.gm.react(heal)
    assert rest.private, rest


async def test_a_gms_double_tap_on_end_turn_does_not_end_the_players_part_too(squad):
    await squad.gm("fight start")
    await squad.gm("fight join", target="Falke, Guard 1", initiative=12, together=True)
    await squad.gm("fight join", target="Doc", initiative=10)
    turn = await squad.gm("fight next")
    squad.fail_edits(times=2)  # So the card is as it was for both taps.
    await squad.gm.tap(turn, "End turn")
    assert (await squad.gm.tap(turn, "End turn")).refuses("press it again")
    await squad.env.advance_time(11)
    assert "Doc's turn" in await squad.gm.tap(turn, "End turn")
