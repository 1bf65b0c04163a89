"""Fixes, weapons, heals and rolls whose cards or results must be exactly right."""

import sqlite3
from contextlib import closing

import pytest

from tests.play.helpers import every_die, refused, says
from tests.play.shooting import arm, fire, give, loaded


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


async def test_a_stat_blocks_damage_has_its_bonus_in_it_already(range_):
    await arm(range_, "Axe", "11 (2d6 + 4) slashing")
    assert await fire(range_, 15, 3, 3, weapon="Axe") == 10
    await arm(range_, "Axe", "11 (2d6 + 4) slashing", damage_bonus=1)
    assert await fire(range_, 15, 3, 3, weapon="Axe") == 11


@pytest.mark.parametrize("how", [{"volleys": 2}, {"target": "Mark 1-2"}], ids=["Riddle", "Spray"])
async def test_a_misfire_that_is_more_than_a_miss_ends_the_attack(range_, how):
    await arm(range_, "SMG", magazine=30)
    assert await fire(range_, 1, 1, 60, weapon="SMG", mode="auto", **how) == 0
    assert loaded(range_, "SMG") == 27 and "jammed" in range_.card
    assert await fire(range_, 1, 1, 61, 1, 15, 4, weapon="SMG", mode="auto", **how) == 7


async def test_a_blast_shows_nothing_that_it_never_rolls(range_):
    card = await range_.gm("weapon add", target="Falke", name="Frag", damage="2d8", blast=True, misfire=3, crit=19)
    assert "DEX save DC 13" in card and "misfire" not in card and "crit" not in card


@pytest.mark.parametrize(("source", "told"), [("iv", "IV heals Falke: 9 HP"), ("narcotics", "Falke: 3 HP of 3d6")])
async def test_healing_over_time_reports_what_was_gained(squad, source, told):
    await squad.gm("gm set", target="Falke", hp=25)
    with every_die(squad):
        assert told in await squad.gm("heal", target="Falke", source=source)


async def test_an_enemys_drip_does_not_tell_players_what_it_was_missing(squad):
    await squad.gm("gm set", target="Guard 1", hp=17)
    assert "IV heals Guard 1: 25 HP" in await squad.gm("heal", target="Guard 1", source="iv")


async def test_a_hit_die_reports_what_was_gained(squad):
    await squad.gm("gm set", target="Falke", hp=32)
    assert "= 9, capped at the maximum: 2 HP" in await squad.gm("rest short", target="Falke", rolls="9")


async def test_a_grenades_card_has_the_dc_while_it_waits_and_the_halved_damage_once_it_counts(range_):
    await arm(range_, "Frag", "2d8", blast=True)
    range_.roll(5, 6, 20)
    card = await range_.sam("attack", target="Mark 1", weapon="Frag")
    assert says(card, "DC 13", "is hit for 11 piercing") and "passed" not in card
    await range_.gm.react(card)
    assert "Falke's Frag: Mark 1 is hit for 5 piercing" in card and range_.hp("Mark 1") == 9994


async def test_a_plain_roll_has_an_operators_real_penalties(squad):
    await give(squad, "Falke", "Poisoned")
    await give(squad, "Falke", "Aiming")
    squad.roll(15, 6)
    assert says(await squad.sam("roll", dice="d20+1", kind="hit"), "🎲 9", "Poisoned (disadvantage), Aiming +2")
    squad.roll(15)
    assert "🎲 15" in await squad.sam("roll", dice="d20 adv", kind="perception")


async def test_someone_who_dies_as_their_turn_starts_gets_no_deadline_and_is_not_told_to_play(squad):
    await squad.gm("gm settings", turn_hours=4)
    await squad.gm("gm set", target="Falke", hp=0, failures=2, bleed="bleed")
    board = await squad.fight("Falke", "Doc")
    turn = await squad.gm("fight next")
    assert "Falke is dead" in turn and "turn passes" not in turn and "turn passes" not in board
    assert "Falke's turn" not in await squad.sam("help") and "It is Falke's turn" not in await squad.sam("catchup")
    await squad.hours(2)
    assert squad.last.pings == [squad.gm.id]
    assert not refused(await squad.gm("fight next"))


async def test_a_second_fix_of_an_attack_keeps_the_type(range_):
    with every_die(range_, 15):
        shot = await range_.gm("attack", by="Falke", target="Mark 1")
        for amount in ("3 fire", "5"):
            await range_.gm.tap(await range_.gm("fix", entry=shot.number, amount=amount), "Apply")
    assert "5 fire" in shot
