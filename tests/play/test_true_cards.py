"""A card says only what is so."""

import re

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import fields
from tests.simulator.helpers import told_privately


@pytest.fixture
async def turn(squad):
    await squad.fight("Falke", "Doc", "Guard 1")
    return await squad.gm("fight next")


@pytest.mark.parametrize(
    ("command", "options", "then"),
    [
        ("fight remove", {"target": "Doc"}, "Guard 1"),
        ("character delete", {"target": "Doc"}, "Guard 1"),
        ("damage", {"target": "Doc", "amount": "99"}, "Guard 1"),
        ("fight join", {"target": "Doc", "initiative": 1}, "Guard 1"),
        ("fight join", {"target": "Guard 2", "initiative": 11}, "Guard 2"),
        ("character edit", {"target": "Doc", "name": "Medic"}, "Medic"),
    ],
)
async def test_next_up_follows_a_change_and_its_undoing(squad, turn, command, options, then):
    await squad.gm("character edit", target="Guard 2", initiative=5)
    await squad.gm(command, **options)
    assert f"Next up: {then}" in turn
    await squad.gm("undo")
    assert "Next up: Doc" in turn


async def test_the_turn_card_follows_a_new_name(squad, turn):
    await squad.gm("character edit", target="Falke", name="Hawk")
    assert "Hawk's turn" in turn and "Falke" not in turn


async def test_the_turn_card_follows_a_new_player(squad, turn):
    await squad.gm("character edit", target="Falke", player=squad.ana.actor)
    assert f"<@{squad.ana.id}>" in turn and f"<@{squad.sam.id}>" not in turn
    assert "Doc's turn" in await squad.ana.tap(turn, "End turn")


@pytest.mark.parametrize("command", ["fight next", "fight end"])
async def test_an_old_reminder_loses_its_deadline_and_button(squad, turn, command):
    await squad.gm("gm settings", turn_hours=2)
    await squad.hours(1)
    reminder = squad.last
    assert "<t:" in reminder and reminder.buttons == ["End turn"]
    await squad.restart()
    await squad.gm(command)
    assert "<t:" not in reminder and reminder.buttons == [] and turn.buttons == ["End turn"]


async def test_a_reminder_loses_its_deadline_when_the_clock_is_paused(squad, turn):
    await squad.gm("gm settings", turn_hours=2)
    await squad.hours(1)
    reminder = squad.last
    await squad.gm("fight pause")
    assert "<t:" not in reminder


async def test_catchup_keeps_a_hit_on_ones_own_character_after_a_plain_roll(squad):
    await squad.gm("damage", target="Falke", amount="9")
    squad.roll(1)
    await squad.sam("roll", dice="d6")
    card = await squad.sam("catchup")
    assert "Falke takes 9" in card and "Nothing has happened" not in card


async def test_catchup_folds_quiet_turns_and_keeps_the_hit_that_downed_one(squad):
    await squad.gm("create hostile", name="Guard", hp=20, count=22)
    await squad.fight("Falke")
    await squad.gm("fight join", target="Guard 1-25", initiative=20)
    await squad.gm("fight next")
    await squad.gm("damage", target="Falke", amount="40")
    for _ in range(25):
        await squad.gm("fight next")
    card = await squad.sam("catchup")
    assert "Falke takes 40" in card and sum("Guard" in line for line in card.text.splitlines()) < 8


async def test_catchup_keeps_what_befell_ones_own_among_many_hits_on_others(band):
    await band.gm("damage", target="Bob", amount="3")
    for _ in range(12):
        await band.gm("damage", target="Mira", amount="1")
        await band.gm("heal", target="Mira", amount="1")
    assert "Bob takes 3" in await band.sam("catchup")


async def test_catchup_has_the_button_for_what_is_owed(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    card = await squad.sam("catchup")
    assert "Roll death save" in card.buttons and "Roll death save" not in (await squad.ana("catchup")).buttons
    squad.roll(12)
    save = await squad.sam.tap(card, "Roll death save")
    await squad.gm.react(save)
    assert not save.private and squad.stored("Falke", "successes") == 1


async def test_catchup_tells_a_player_to_join_the_fight(squad):
    await squad.fight("Guard 1")
    card = await squad.sam("catchup")
    assert "not holding anyone up" not in card and re.search(r"\b[Jj]oin\b", card.text)
    await squad.sam("fight join", initiative=3)
    assert "not holding anyone up" in await squad.sam("catchup")


async def test_the_recap_counts_only_hp_really_lost(squad, band):
    await squad.gm("gm set", target="Doc", hp=2, bleed="major")
    await squad.fight("Doc", "Falke", "Bob")
    squad.roll(4)
    await squad.gm("fight next")
    for target, amount in (("Falke", "40"), ("Falke", "5"), ("Bob", "50")):
        await squad.gm("damage", target=target, amount=amount)
    card = await squad.sam("recap")
    assert all(f"{name} took {lost}," in card for name, lost in (("Falke", 34), ("Doc", 2), ("Bob", 12)))


async def test_the_recap_leaves_out_whoever_was_removed_before_round_1_but_not_after(squad, band):
    await squad.fight("Falke", "Doc", "Bob")
    await squad.gm("fight remove", target="Doc")
    await squad.gm("fight next")
    await squad.gm("damage", target="Bob", amount="2")
    await squad.gm("fight remove", target="Bob")
    card = await squad.sam("recap")
    assert "Doc" not in card and "Falke" in card and "Bob took 2" in card


async def test_the_recap_counts_a_roll_made_in_the_fight_and_confirmed_after_it(squad, turn):
    hit = await squad.ana("damage", target="Falke", amount="5")
    await squad.gm("fight end")
    await squad.gm.react(hit)
    await squad.gm.react(await squad.ana("damage", target="Falke", amount="2"))
    assert "Falke took 5" in await squad.sam("recap")


async def test_the_recap_marks_a_correction(squad, turn):
    assert not says(await squad.sam("recap"), "correct")
    await squad.gm("gm set", target="Falke", hp=9)
    card = await squad.sam("recap")
    assert says(card, "correct") and "Falke took 0" in card


@pytest.mark.parametrize("command", ["fight end", "rest long"])
async def test_an_open_wound_prompt_is_warned_of(band, command):
    if command == "fight end":
        await band.fight("Bob", "Wolf")
    await band.gm("damage", target="Bob", amount="11")
    card = await band.gm(command)
    assert any("Bob" in line and "wound" in line.lower() for line in card.text.splitlines()), card


@pytest.mark.parametrize("command", ["fight end", "rest long"])
async def test_only_the_gm_is_warned_of_a_creatures_wound_prompt(band, command):
    if command == "fight end":
        await band.fight("Bob", "Wolf")
    await band.gm("damage", target="Wolf", amount="9")
    card = await band.gm(command)
    assert told_privately(card, "Wolf", "wound")
    assert not any(says(post, "Wolf", "wound") for post in band.posts())


async def test_the_gm_is_told_which_of_their_hurt_characters_a_night_missed(band):
    await band.gm("create creature", name="Pip", role="sidekick")
    await band.gm("damage", target="Pip", amount="1")
    night = await band.gm("rest long")
    assert told_privately(night, "Pip") and not told_privately(night, "Wolf")
    assert band.hp("Pip") == 4 and "Pip" not in night
    assert not told_privately(await band.gm("rest long", target="party, Pip"), "Pip") and band.hp("Pip") == 5


async def test_waiting_says_that_only_nights_count_daily_losses(band):
    await band.gm("wound add", target="Bob", kind="ruptured_organ")
    card = await band.gm("rest wait", hours=72)
    assert band.hp("Bob") == 12
    assert any("night" in line and "loss" in line for line in card.text.lower().splitlines()), card


async def test_a_critical_hit_with_no_dice_says_that_nothing_was_doubled(squad):
    card = await squad.gm("damage", target="Falke", amount="7", crit=True)
    assert squad.hp("Falke") == 27 and (says(card, "dice") or says(card, "doubl"))


async def test_a_second_treatment_in_a_day_promises_nothing_more(band):
    await band.gm("gm set", target="Bob", hp=7)
    await band.gm("treat", target="Bob", roll=15)
    second = await band.gm("treat", target="Bob", roll=15)
    assert "1 HP more" not in second and says(second, "already")
    await band.gm("rest long")
    assert band.hp("Bob") == 9


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("deathsave", {"roll": 2}),
        ("damage", {"target": "Falke", "amount": "1"}),
        ("damage", {"target": "Bob", "amount": "99"}),
    ],
)
async def test_a_waiting_roll_calls_nobody_dead_until_it_is_confirmed(band, squad, command, options):
    await squad.sam("character use", target="Falke")
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    card = await squad.sam(command, **options)
    assert "Waiting" in card and "is dead" not in card
    await squad.gm.react(card)
    assert "is dead" in card


async def test_erasing_closes_the_live_cards(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.gm("gm settings", turn_hours=2)
    board = await squad.fight("Falke", "Doc")
    turn = await squad.gm("fight next")
    waiting = await squad.ana("damage", target="Guard 1", amount="3")
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert board.controls == [] and "Falke's turn" not in board
    assert "Roll death save" not in turn.buttons and "<t:" not in turn and "Waiting for the GM" not in waiting


@pytest.mark.parametrize("erased_between", [False, True])
async def test_an_erase_button_from_before_an_import_is_stale(squad, erased_between):
    old = await squad.gm("gm erase")
    if erased_between:
        await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    await squad.gm("gm import", file=("a.csv", b"name,con\nNew,10"))
    answer = await squad.gm.tap(old, "Erase everything")
    assert "New" in squad.sheets() and refused(answer)
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert not squad.sheets()


@pytest.mark.parametrize(
    ("spell", "words"), [("Fireball", "32 fire, half on a save"), ("Acid Splash", "none on a save")]
)
async def test_a_waiting_card_says_that_an_enemy_may_yet_save(casters, spell, words):
    with every_die(casters, 4):
        card = await casters.ana("cast", spell=spell, target="Bandit 1")
    assert says(card, words)
    await casters.gm.react(card)
    assert not says(card, "on a save")


async def test_two_hits_on_an_enemy_show_the_total_that_was_rolled(casters):
    with every_die(casters, 12):
        card = await casters.sam("attack", by="Tor", target="Bandit 1", extra="Extra Attack")
    assert says(card, "hit by 2 of 2, for 30")


async def test_catching_up_after_a_groups_attack_tells_your_own_damage_and_fall_first(armed):
    await armed.gm("gm set", target="Doc", hp=3)
    await armed.gm("fight next")
    await armed.gm("attack", by="Guard 1-3", target="Falke, Doc")
    own = (await armed.ana("catchup")).message.embeds[1]
    detail = own.description.splitlines()[-1]
    assert own.title == "What befell you" and "Falke" not in detail
    assert re.search(r"Doc is hit for 4 .*0/22.*Dying.*Bleed", detail), detail


async def test_catching_up_after_an_enemys_turn_does_not_give_its_state_as_yours(party):
    await party.gm("create monster", kind="Giant Spider", name="Spider")
    await party.fight("Spider", "Ogre", "Tor")
    await party.gm("fight next")
    party.roll(1)
    await party.gm("cast", by="Spider", spell="Vicious Mockery", target="Tor", slot=0, damage="1")
    for _ in range(3):
        await party.gm("fight next")
    own = (await party.sam("catchup")).message.embeds[1].description
    assert own.splitlines()[-1] == "└ Tor is no longer under Vicious Mockery · by Kit"


async def test_the_attack_form_of_a_level_5_fighter_has_extra_attack_ticked_at_the_top(party):
    await party.gm("character edit", target="Tor", field="level", value="5")
    await party.fight("Tor", "Ogre")
    form = await party.sam.tap(await party.gm("fight next"), "Attack")
    first = fields(form)["extras"]["options"][0]
    assert (first["label"], first["default"]) == ("Extra Attack: make 2 attacks", True)


async def test_aid_is_on_the_sheet_the_board_and_its_own_card_and_on_no_other(casters):
    assert "Aid" in (await casters.gm("cast", by="Ivy", spell="Aid", target="Tor")).message.embeds[0].description
    board = await casters.fight("Tor", "Bandit 1")
    turn = await casters.gm("fight next")
    blow = await casters.gm("damage", target="Tor", amount="1")
    assert "Aid" in board and "Aid" in await casters.sam("sheet", target="Tor")
    assert "Aid" not in turn and "Aid" not in blow


async def test_legendary_resistance_reads_as_part_of_the_game(casters):
    await casters.gm("create monster", kind="Adult Red Dragon", name="Wyrm")
    await casters.fight("Mira", "Wyrm")
    turn = await casters.gm("fight next")
    with every_die(casters, 2):
        card = await casters.gm("cast", by="Mira", spell="Hideous Laughter", target="Wyrm")
    await casters.gm.tap(await casters.gm.tap(turn, "GM view"), f"Wyrm: Legendary Resistance (#{card.number})")
    assert says(casters.last, f"Wyrm resists: #{card.number}") and "Fixed" not in casters.last


async def test_a_lone_enemy_has_no_number_even_with_a_count_of_1(game):
    await game.gm("create monster", kind="Young Green Dragon", name="Venomfang", count=1)
    await game.gm("create hostile", name="Boss", hp=9, count=1)
    assert list(game.sheets()) == ["Venomfang", "Boss"]


async def test_a_spell_that_the_table_plays_is_simply_cast(casters):
    assert (
        (await casters.gm("cast", by="Mira", spell="Misty Step", target="Mira"))
        .message.embeds[0]
        .title.endswith("casts Misty Step")
    )


async def test_a_bleed_check_that_makes_nothing_worse_does_not_say_no_bleed(range_):
    await range_.gm("gm set", target="Falke", hp=8, bleed="bleed")
    with every_die(range_, 100):
        card = await range_.gm("damage", target="Falke", amount="5 piercing")
    assert says(card, "no worse: the Bleed goes on") and "No Bleed" not in card


async def test_a_weapon_shows_one_bonus_to_damage_and_the_bonus_to_hit_that_it_rolls(range_):
    await range_.gm("weapon add", target="Falke", name="Long", damage="2d10+2", properties="Accurate +1")
    assert says(await range_.sam("sheet"), "+6 to hit", "2d10+5")
    range_.roll(12, 1, 1)
    assert says(await range_.sam("attack", target="Mark 1", weapon="Long"), "+ 6 = 18", "2d10+5 (1, 1) = 7")


async def test_fight_show_gives_the_gm_no_old_initiative(squad):
    await squad.gm("create hostile", name="Sniper", hp=15)
    await squad.gm("encounter save", name="Roof", target="Sniper")
    with every_die(squad, 17):
        board = await squad.gm("fight start", encounter="Roof", hide="Sniper")
    assert told_privately(board, "Sniper", "17")
    await squad.gm("fight join", target="Sniper", initiative=4)
    assert not told_privately(await squad.gm("fight show"), "17")


async def test_help_does_not_say_that_you_play_someone_dead(band):
    await band.gm("gm set", target="Bob", state="dead")
    card = await band.sam("help")
    assert says(card, "Bob is dead") and "You play" not in card


async def test_a_multiattack_whose_attacks_all_miss_is_not_called_a_hit_for_0(trio):
    await trio.gm("create monster", kind="Mummy")
    card = await trio.gm("attack", by="Mummy", target="Tor", weapon="Multiattack")
    assert "Frightened" in conditions(trio, "Tor") and "hit by 1 of 3, and takes 0" not in card


async def test_ice_knifes_card_says_who_is_hit_by_its_burst(trio):
    with every_die(trio, 12):
        card = await trio.gm("cast", by="Vex", spell="Ice Knife", target="Ogre")
    assert trio.hp("Ogre") == 200 - 10 - 12 and ": is hit for" not in card


async def test_magic_missile_at_two_targets_does_not_repeat_a_line(trio):
    await trio.gm("create monster", kind="Bandit", hp="50")
    card = await trio.ana("cast", spell="Magic Missile", target="Ogre, Bandit")
    assert card.text.count("Each: 1d4+1 (4) = 5") <= 1
