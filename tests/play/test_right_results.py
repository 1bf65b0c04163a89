"""Fixes, weapons, heals and rolls whose cards or results must be exactly right."""

import sqlite3
from contextlib import closing

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import chosen
from tests.simulator.shooting import arm, fire, give, loaded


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


async def test_a_hidden_monster_attacks_with_advantage_unless_the_gm_unticks_it(party):
    await party.gm("create monster", kind="Bandit", count=3, hidden=True)
    await party.fight("Tor", "Bandit 1", "Bandit 2", "Bandit 3")
    await party.gm("fight next")
    party.roll(2, 19, 1)
    assert says(await party.gm("attack", by="Bandit 1", target="Tor"), "hits Tor", "hidden")
    party.roll(2)
    assert says(await party.gm("attack", by="Bandit 1", target="Tor"), "misses")

    await party.gm("fight next")
    form = await party.gm.tap(await party.gm("fight next"), "Attack")
    assert chosen(form, "extras") == "Advantage"
    party.roll(2)
    await party.gm.fill(form, target=["Tor"], by=["Bandit 2"], weapon="Scimitar", extras=[])
    assert says(party.last, "Bandit 2 misses")


@pytest.fixture
async def caught(party):
    """A Giant Crab has Tor Grappled, and a Giant Spider's web has Mira Restrained."""
    await party.gm("create monster", kind="Giant Crab", name="Crab")
    await party.gm("create monster", kind="Giant Spider", name="Spider")
    party.roll(19, 1)
    await party.gm("attack", by="Crab", target="Tor")
    party.roll(1)
    await party.gm("attack", by="Spider", target="Mira", weapon="Web")
    assert "Grappled" in conditions(party, "Tor") and "Restrained" in conditions(party, "Mira")
    return party


async def test_a_grapple_ends_when_the_grappler_dies_and_undo_brings_it_back(caught):
    assert says(await caught.gm("damage", target="Crab", amount="99"), "Tor is no longer Grappled")
    assert not conditions(caught, "Tor")
    await caught.gm("undo")
    assert "Grappled" in conditions(caught, "Tor")


async def test_a_grapple_and_a_web_end_with_a_long_rest_but_typed_bonds_do_not(caught):
    await caught.gm("create hero", name="Pip", **{"class": "Rogue"})
    await caught.gm("condition add", target="Pip", name="Restrained")
    await caught.gm("rest long", target="Tor, Mira, Pip")
    assert [list(conditions(caught, name)) for name in ("Tor", "Mira", "Pip")] == [[], [], ["Restrained"]]


async def test_a_pasted_knife_has_no_modes_and_a_typed_weapon_has_them_all(range_):
    rows = "Weapon\tDamage\tMisfire/Crit\tProperties\nCombat Knife\t1d6\t-/20\tLight, Finesse"
    await range_.gm("gm import", file=("weapons.txt", rows.encode()))
    await range_.gm("weapon add", target="Falke", name="Combat Knife")
    assert refused(await range_.sam("attack", target="Mark 1", weapon="Combat Knife", mode="burst"))
    with every_die(range_, 2):
        assert not refused(await range_.sam("attack", target="Mark 1", weapon="Rifle", mode="burst"))


async def test_setting_someone_dead_ends_their_conditions_and_temporary_hp(party):
    await party.gm("condition add", target="Tor", name="Poisoned")
    await party.gm("gm set", target="Tor", temp_hp=5)
    await party.gm("gm set", target="Tor", state="dead")
    assert party.stored("Tor", "conditions", "temp_hp") == ([], 0)


async def test_the_sheet_has_the_new_editions_numbers_at_once(party):
    assert says(await party.sam("sheet"), "Second Wind 2/2")
    await party.gm("gm settings", edition="2014")
    assert says(await party.sam("sheet"), "Second Wind 1/1")


async def test_the_recap_counts_a_drained_maximum_as_harm(party):
    await party.gm("create monster", kind="Wraith")
    await party.fight("Wraith", "Tor")
    await party.gm("fight next")
    party.roll(19, 4, 4, 3, 3)
    await party.gm("attack", by="Wraith", target="Tor")
    await party.gm("fight end")
    recap = party.last
    assert says(recap, "took 17", "Closest call: Tor, at 11/28")


@pytest.mark.parametrize(("dies", "left"), [("Crab", {"Grappled", "Restrained"}), ("Croc", {"Grappled"})])
async def test_the_death_of_one_of_two_grapplers_ends_its_own_hold_and_no_other(trio, dies, left):
    for kind, name in (("Crocodile", "Croc"), ("Giant Crab", "Crab")):
        await trio.gm("create monster", kind=kind, name=name)
        trio.roll(19)
        await trio.gm("attack", by=name, target="Tor")
    await trio.gm("damage", target=dies, amount="99")
    assert set(conditions(trio, "Tor")) == left


async def test_someone_swallowed_is_not_blind_after_the_monsters_death_and_a_long_rest(trio):
    await trio.gm("fight end")
    await trio.gm("create monster", kind="Purple Worm", name="Worm")
    with every_die(trio, 1):
        await trio.gm("attack", by="Worm", target="Tor", weapon="Swallow")
    assert "Blinded" in conditions(trio, "Tor")
    await trio.gm("damage", target="Worm", amount="999")
    await trio.gm("rest long")
    assert not conditions(trio, "Tor")


async def test_the_card_of_a_grapplers_death_tells_of_all_that_ended(trio):
    await trio.gm("create monster", kind="Crocodile", name="Croc")
    trio.roll(19)
    await trio.gm("attack", by="Croc", target="Tor")
    card = await trio.gm("damage", target="Croc", amount="99")
    assert not conditions(trio, "Tor") and says(card, "Grappled", "Restrained")
