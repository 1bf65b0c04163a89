"""No roll is overtaken by a later one, and no player can cancel one alone."""

import pytest

from tests.dice import every_die
from tests.reading import INSIST, conditions, hold, holds, refused, says


@pytest.fixture
async def morphine(squad):
    """It is Falke's turn, and one more failure kills him. Doc's morphine, for 6 HP, waits."""
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    await squad.fight("Falke", "Doc")
    squad.turn = await squad.gm("fight next")
    squad.roll(*[1] * 6)
    return await squad.ana("heal", target="Falke", source="morphine")


@pytest.mark.parametrize("how", ["End turn", "the deadline", "going away"])
async def test_the_end_of_a_turn_is_held_for_a_roll_that_would_spare_its_save(squad, morphine, how):
    if how == "End turn":
        await squad.sam.tap(squad.turn, "End turn")
    elif how == "the deadline":
        await squad.gm("gm settings", turn_hours=4)
        await squad.hours(2)
        await squad.hours(2)
    else:
        await squad.sam("away", days=1)
    await squad.restart()
    await squad.gm.tap(hold(squad, morphine), f"Confirm #{morphine.number}")
    assert squad.hp("Falke") == 6 and "Doc's turn" in squad.last and not holds(squad)


@pytest.mark.parametrize("ruling", ["Reject", INSIST])
async def test_the_save_is_rolled_as_the_players_once_the_rescue_no_longer_holds_it(squad, morphine, ruling):
    held = await squad.sam.tap(squad.turn, "End turn")
    assert refused(await squad.sam("fight next"))
    squad.roll(12)
    await squad.gm.tap(held, ruling if ruling == INSIST else f"Reject #{morphine.number}")
    save = next(post for post in squad.posts() if "passes a death save" in post and post.reactions)
    assert "Waiting" in save and any("Doc's turn" in post and post.pings for post in squad.posts())


async def test_a_held_end_does_not_keep_others_from_ending_their_part_of_a_shared_turn(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Guard 1")
    await squad.gm("fight join", target="party", initiative=20, together=True)
    await squad.gm("fight next")
    heal = await squad.ana("heal", target="Falke", amount="3")
    assert "Held" in await squad.sam("fight next")
    assert "Doc is done" in await squad.ana("fight next")
    await squad.gm.react(heal)
    assert squad.hp("Falke") == 3 and "Guard 1's turn" in squad.last


@pytest.mark.parametrize("blow", ["a save", "a player's hit", "the GM's hit"])
@pytest.mark.parametrize(("emoji", "state"), [("✅", "conscious"), ("❌", "dead")])
async def test_a_later_roll_that_would_kill_is_held_for_an_earlier_one_that_would_save(
    squad, morphine, blow, emoji, state
):
    if blow == "a save":
        squad.roll(3)
        await squad.gm.react(await squad.sam("deathsave"))
        assert (await squad.sam("deathsave")).refuses("already waiting")
    elif blow == "a player's hit":
        await squad.gm.react(await squad.ana("damage", target="Falke", amount="2"))
    else:
        await squad.gm("damage", target="Falke", amount="2")
    assert hold(squad, morphine) and squad.stored("Falke", "state") == "dying"
    await squad.gm.react(morphine, emoji)
    assert squad.stored("Falke", "state") == state and not holds(squad)


async def test_neither_a_blow_that_kills_either_way_nor_a_correction_is_held(squad, morphine):
    await squad.gm("damage", target="Falke", amount="99")
    assert "Void" in morphine
    await squad.gm("undo")
    await squad.gm("gm set", target="Falke", state="dead")
    assert "Void" in morphine and not holds(squad)


@pytest.mark.parametrize(
    ("mode", "target", "name", "waits"),
    [
        ("all", "Doc", "Burning", True),
        ("all", "Guard 1", "surprised", True),
        ("all", "Wolf", "Surprised", True),
        ("key", "Doc", "Paralysed", True),
        ("key", "Guard 1", "Burning", False),
        ("off", "Doc", "Burning", False),
        ("all", "Doc", "Marked", False),
        ("all", "Wolf", "Burning", False),
        ("all", "Falke", "Burning", False),
    ],
)
async def test_a_condition_with_an_effect_on_anothers_character_waits_as_damage_does(
    squad, band, mode, target, name, waits
):
    await squad.gm("gm settings", confirm=mode)
    card = await squad.sam("condition add", target=target, name=name)
    assert ("Waiting" in card) == waits and bool(conditions(squad, target)) != waits
    await squad.gm.react(card)
    assert conditions(squad, target)


async def test_a_deputy_takes_cover_for_the_character_at_once(squad):
    await squad.sam("away", days=1, deputy=squad.ana.actor)
    await squad.ana("condition add", target="Falke", name="Half cover")
    assert list(conditions(squad, "Falke")) == ["Half cover"]


@pytest.mark.parametrize("target", ["Falke", "Falke, Spare"])
async def test_setting_oneself_on_fire_does_not_cancel_a_waiting_hit_die(squad, target):
    await squad.sam("create operator", name="Spare", con=10)
    await squad.gm("gm set", target="Falke", hp=30)
    squad.roll(1)
    rest = await squad.sam("rest short", target=target, hit_dice=1)
    assert "Waiting" in await squad.sam("condition add", target="Falke", name="Burning")
    assert refused(await squad.sam("rest short", target="Falke", hit_dice=1))
    await squad.gm.react(rest)
    assert squad.stored("Falke", "hp", "hit_dice") == (31, 2)


async def fatal_save(game, roller):
    await game.gm("gm set", target="Falke", hp=0, failures=2)
    game.roll(3)
    return await roller("deathsave", target="Falke")


async def test_a_deputys_fatal_save_outlives_their_forget(squad):
    deputy = squad.member("Quennell")
    await squad.sam("away", days=1, deputy=deputy.actor)
    save = await fatal_save(squad, deputy)
    await deputy.tap(await deputy("forget"), "Forget me")
    assert "Waiting" in save and "a former member" in save and "Quennell" not in save
    await squad.gm.react(save)
    assert squad.stored("Falke", "state") == "dead"
    assert squad.query("SELECT 1 FROM entries WHERE people LIKE ?", f"%{deputy.id}%") == []


async def test_a_second_character_cannot_heal_a_fatal_save_away(squad):
    await squad.gm("gm settings", confirm="key")
    save = await fatal_save(squad, squad.sam)
    await squad.sam("create operator", name="Spare", con=10)
    heal = await squad.sam("heal", target="Falke", amount="1")
    assert "Waiting" in heal and "Waiting" in save
    await squad.gm.react(save)
    assert squad.stored("Falke", "state") == "dead" and "Void" in heal


async def test_passing_turns_until_a_drip_wakes_someone_does_not_cancel_their_fatal_save(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm("damage", target="Falke", amount="5")
    await squad.gm("heal", target="Falke", source="iv")
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    await squad.gm("fight next")
    squad.roll(3)
    save = await squad.sam("deathsave")
    await squad.sam("fight next")
    await squad.ana("fight next")
    assert hold(squad, save) and "Waiting" in save


@pytest.mark.parametrize("state", ["Unconscious", "Paralyzed", "Stunned"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("heal", {"target": "Falke", "source": "second_wind"}),
        ("heal", {"target": "Guard 1", "source": "ifak"}),
        ("stabilize", {"target": "Doc"}),
        ("treat", {"target": "Mira"}),
        ("attack", {"target": "Guard 1"}),
        ("weapon reload", {}),
        ("counter use", {"name": "Surge"}),
        ("condition add", {"target": "Falke", "name": "Dodging"}),
        ("condition remove", {"target": "Falke", "name": "Prone"}),
    ],
)
async def test_whoever_cannot_act_cannot_do_anything(game, state, command, options):
    weapon = {"name": "M4", "damage": "1d4", "magazine": 5, "loaded": 1}
    falke = {"name": "Falke", "rules": "triage", "hp": 20, "max_hp": 34, "player": f"<@{game.sam.id}>"}
    falke |= {"weapons": [weapon], "counters": [{"name": "Surge", "max": 1, "left": 1}]}
    await game.bring_in(
        falke | {"conditions": [{"name": state}, {"name": "Prone"}]},
        {"name": "Doc", "rules": "triage", "hp": 0, "max_hp": 9, "state": "dying"},
        {"name": "Guard 1", "rules": "triage", "hostile": True, "hp": 8, "max_hp": 9},
        {"name": "Mira", "rules": "wounds", "hp": 5, "max_hp": 9},
    )
    answer = await game.sam(command, **options)
    assert refused(answer) and says(answer, f"Falke is {state} and cannot")


async def test_stabilize_does_not_call_someone_who_is_knocked_out_conscious(squad):
    await squad.gm("condition add", target="Falke", name="Unconscious")
    answer = await squad.ana("stabilize", target="Falke")
    assert answer.refuses("knocked out") and "conscious" not in answer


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


async def test_going_on_past_one_roll_does_not_kill_someone_whom_another_would_save(squad):
    await squad.gm("create operator", name="Medic", con=10, player=squad.ana.actor)
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.gm("gm set", target="Doc", hp=0, failures=2, bleed="bleed")
    await squad.fight("Falke", "Doc", "Medic")
    await squad.gm("fight next")
    with every_die(squad, 12):
        await squad.ana("heal", target="Falke", amount="3", by="Medic")
        patch = await squad.ana("heal", target="Doc", source="liquid_skin_patch", by="Medic")
        held = await squad.sam("fight next")
        assert f"#{patch.number}" not in held
        await squad.gm.tap(held, INSIST)
    assert squad.stored("Doc", "state") == "dying"


async def test_a_players_undo_cannot_cancel_a_held_fatal_save(squad):
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    await squad.fight("Doc", "Falke")
    await squad.gm("fight next")
    turn = await squad.ana("fight next")
    await squad.ana("heal", target="Falke", amount="5")
    squad.roll(3)
    save = await squad.sam("deathsave")
    await squad.gm.react(save)
    assert "Held" in save
    answer = await squad.ana("undo", entry=turn.number)
    assert refused(answer) and "Held" in save, (answer, save)


async def test_a_players_undo_cannot_drop_one_target_from_a_waiting_roll(squad):
    await squad.sam("create operator", name="Spare", con=10)
    await squad.gm("gm set", target="Falke", hp=30)
    await squad.sam("condition add", target="Falke", name="Burning")
    out = await squad.sam("condition remove", target="Falke", name="Burning")
    squad.roll(1)
    rest = await squad.sam("rest short", target="Falke, Spare", hit_dice=1)
    await squad.sam("undo", entry=out.number)
    await squad.gm.react(rest)
    assert squad.stored("Falke", "hp", "hit_dice") == (31, 2)


async def test_undoing_the_heal_brings_back_the_held_save_that_it_voided(squad, morphine):
    squad.roll(3)
    save = await squad.sam("deathsave")
    await squad.gm.react(save)
    await squad.gm.react(morphine)
    await squad.gm("undo", entry=morphine.number)
    assert "Void" not in save


async def test_going_away_during_a_held_shared_turn_does_not_stall_the_fight(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Guard 1")
    await squad.gm("fight join", target="party", initiative=20, together=True)
    await squad.gm("fight next")
    heal = await squad.ana("heal", target="Falke", amount="3")
    await squad.sam("fight next")
    await squad.ana("away", days=3)
    await squad.gm.react(heal)
    assert "Guard 1's turn" in squad.last


async def test_someone_paralyzed_cannot_spend_a_hit_die_by_resting(squad):
    await squad.gm("gm set", target="Falke", hp=30)
    await squad.gm("condition add", target="Falke", name="Paralyzed")
    with every_die(squad, 5):
        assert "Hit Die: d10" not in await squad.sam("rest short", hit_dice=1)


async def test_someone_who_dies_as_a_shared_turn_starts_is_not_told_to_play(squad):
    await squad.gm("gm settings", turn_hours=4)
    await squad.gm("gm set", target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.fight("Guard 1")
    await squad.gm("fight join", target="party", initiative=20, together=True)
    await squad.gm("fight next")
    await squad.hours(2)
    assert squad.last.pings == [squad.ana.id], squad.last


async def test_a_level_of_exhaustion_that_a_player_gives_an_enemy_waits_for_the_gm(party):
    await party.gm("create monster", kind="Bandit")
    card = await party.sam("condition add", target="Bandit", name="Exhaustion 6")
    assert "Waiting" in card and party.stored("Bandit", "state") == "conscious"
