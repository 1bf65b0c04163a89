"""Rules that a table types, played through the commands. Each expected number is worked out from the rule's words."""

import json

import pytest

from tests.dice import Fixed, every_die
from tests.reading import conditions, says, shows
from tests.simulator.forms import chosen, fields, submit
from tests.simulator.helpers import create, export_and_import, exported, paste

TRIP = "when I hit, I may: spend 1 Superiority Dice, +1d8 damage, STR save or Prone"


@pytest.fixture
async def duel(game):
    """Sam's Tor has 50 HP and AC 13, and hits with 15 for 11 with a Longsword. Foe has 200 HP, AC 12, and hits for 7.

    A d20 shows 10, and any smaller die its highest face.
    """
    scores = {"str": 16, "con": 14, "cha": 14}
    await create(game.sam, "Tor", "Fighter 4", **scores, ac=13, max_hp=50, weapons="Longsword, Maul, Longbow")
    await create(game.ana, "Ivy", "Cleric 4", wis=16, max_hp=30, spells="Bless, Cure Wounds")
    await game.gm("create monster", kind="Bandit", name="Foe", hp="200")
    await game.fight("Tor", "Foe", "Ivy")
    game.turn = await game.gm("fight next")
    game.dice.otherwise = Fixed(10)
    return game


async def teach(game, does, target="Tor", name="Knack", **more):
    card = await game.gm("feature add", name=name, does=does, target=target, **more)
    assert f"has {name}" in card, card
    return card


async def attack(game, weapon="Longsword", **more):
    card = await game.sam("attack", target="Foe", weapon=weapon, **more)
    if "Waiting" in card:
        await game.gm.react(card)
    return card


async def answer(game, card, label, person=None):
    reply = await (person or game.sam).tap(card, label)
    if "Waiting" in reply:
        await game.gm.react(reply)
    return reply


async def be_hit(game):
    return await game.gm("attack", by="Foe", target="Tor", weapon="Scimitar")


def left(game, name="Knack", whose="Tor"):
    return next(one["left"] for one in game.stored(whose, "counters") if one["name"] == name)


async def test_rules_that_always_apply_change_attacks_and_damage(duel):
    await teach(duel, "+2 to attacks with ranged weapons; +proficiency to damage with heavy weapons; critical on 19")
    assert says(await attack(duel, "Longbow"), "= 14", "Knack") and duel.hp("Foe") == 200 - (8 + 2)
    await attack(duel)
    assert duel.hp("Foe") == 190 - 11
    with every_die(duel, 19):
        assert "critically" in await attack(duel)
    assert duel.hp("Foe") == 179 - (8 + 8 + 3)


async def test_rules_that_always_apply_change_ac_saves_and_checks(duel):
    rules = "+1 to AC; +1 to saves; +1d4 to checks; -2 to Stealth checks; +CHA to initiative; disadvantage on DEX saves"
    await teach(duel, rules)
    assert "misses Tor" in await be_hit(duel)
    assert "passes" in await duel.gm("save", target="Tor", ability="wis", dc=11)
    assert "gets 12 for Stealth" in await duel.sam("check", skill="stealth")
    duel.roll(18, 3)
    assert "fails" in await duel.gm("save", target="Tor", ability="dex", dc=5)
    assert says(await duel.sam("sheet"), "AC 14", "Initiative +2")


async def test_defences(duel):
    await teach(duel, "resist fire; immune to Frightened; reduce slashing damage by 3")
    await duel.gm("damage", target="Tor", amount="9 fire")
    await be_hit(duel)
    assert duel.hp("Tor") == 50 - 4 - (7 - 3)
    assert (await duel.gm("condition add", target="Tor", name="frightened")).refuses("immune")


async def test_advantage_on_saves_against_something(duel):
    await teach(duel, "advantage on concentration saves; advantage on saves against Charmed", "Ivy")
    await duel.gm("cast", by="Ivy", spell="Shield of Faith", target="Ivy")
    duel.roll(1, 20)
    await duel.gm("damage", target="Ivy", amount="2")
    duel.roll(1, 20)
    await duel.gm("cast", by="Foe", spell="Charm Person", target="Ivy")
    assert conditions(duel, "Ivy").keys() == {"Concentration", "Shield of Faith"}


async def test_a_bonus_to_healing_given(duel):
    await teach(duel, "+2 to healing that I give", "Ivy")
    await duel.gm("gm set", target="Tor", hp=1)
    await duel.gm.react(await duel.ana("cast", spell="Cure Wounds", target="Tor"))
    assert duel.hp("Tor") == 1 + 16 + 3 + 2


async def test_damage_on_a_hit_is_doubled_by_a_critical_hit(duel):
    await teach(duel, "when I hit: +1d6 fire damage")
    assert "6 fire" in await attack(duel) and duel.hp("Foe") == 200 - 17
    with every_die(duel, 20):
        await attack(duel)
    assert duel.hp("Foe") == 183 - (19 + 12)


async def test_once_a_turn_holds_across_waiting_rolls_and_cards(duel):
    await teach(duel, "when I hit, once a turn: +1d8 damage if the target is hurt")
    await attack(duel)
    first, second = [await duel.sam("attack", target="Foe") for _ in range(2)]
    await duel.gm.react(first)
    await duel.gm.react(second)
    assert duel.hp("Foe") == 200 - 11 - 19 - 11
    await duel.gm("fight next")
    await attack(duel)
    assert duel.hp("Foe") == 159 - 19


async def test_a_rejected_roll_gives_its_once_a_turn_to_the_next(duel):
    await teach(duel, "when I hit, once a turn: +1d8 damage")
    first, second = [await duel.sam("attack", target="Foe") for _ in range(2)]
    await duel.gm.react(first, "❌")
    await duel.gm.react(second)
    assert duel.hp("Foe") == 200 - 19


@pytest.mark.parametrize("when", ["named", "waiting", "applied"])
async def test_a_manoeuvre_is_an_extra_or_an_answer(duel, when):
    await duel.gm("counter set", target="Tor", name="Superiority Dice", max=4)
    await teach(duel, TRIP, name="Trip")
    card = await duel.sam("attack", target="Foe", **({"extra": "trip"} if when == "named" else {}))
    if when == "waiting":
        await duel.sam.tap(card, "Tor: Trip")
    await duel.gm.react(card)
    if when == "applied":
        await answer(duel, card, "Tor: Trip")
    # The DC is 8 + 2 + 3, and Foe rolls 10.
    assert (duel.hp("Foe"), left(duel, "Superiority Dice")) == (200 - 19, 3) and "Prone" in conditions(duel, "Foe")
    assert "Tor: Trip" not in card.buttons

    await duel.gm.react(await duel.sam.tap(duel.last, "Again"))
    assert (duel.hp("Foe"), left(duel, "Superiority Dice")) == (181 - 11, 3)


async def test_undo_and_fix_follow_a_rule_and_keep_the_version_that_was_played(duel):
    await teach(duel, "when I hit: spend 1 use, +1d6 fire damage", uses=2)
    card = await attack(duel)
    await teach(duel, "when I hit: +100 fire damage")
    await duel.gm.tap(await duel.gm("fix", entry=card.number, target="Ivy"), "Apply")
    assert (duel.hp("Foe"), duel.hp("Ivy"), left(duel)) == (200, 30 - 17, 1)
    for _ in range(3):
        await duel.gm("undo")
    assert (duel.hp("Foe"), duel.hp("Ivy"), left(duel)) == (200, 30, 2)
    assert "1d6 fire" in await duel.ana("feature show", name="knack")


async def test_a_miss_can_be_turned(duel):
    await teach(duel, "when I miss, I may: spend 1 use, +1d8 to the roll", uses=1)
    card = await attack(duel, "Longbow", bonus=-3)
    await duel.sam.tap(card, "Tor: Knack")
    await duel.gm.react(duel.last)
    if "Waiting" in card:
        await duel.gm.react(card)
    assert (duel.hp("Foe"), left(duel)) == (200 - 8, 0)


async def test_a_reaction_turns_one_hit_a_round(duel):
    await teach(duel, "when I am hit, I may, as a reaction: +proficiency to AC")
    await answer(duel, await be_hit(duel), "Tor: Knack")
    assert duel.hp("Tor") == 50
    assert "Tor: Knack" not in (await be_hit(duel)).buttons and duel.hp("Tor") == 43


async def test_an_answer_that_could_change_nothing_is_not_offered(duel):
    await teach(duel, "when I am hit, I may, as a reaction: +2 to AC")
    with every_die(duel, 12):
        assert "Tor: Knack" not in (await be_hit(duel)).buttons


async def test_damage_can_be_reduced(duel):
    await teach(duel, "when I take damage, I may, as a reaction: spend 1 use, reduce it by 1d12+CON", uses=2)
    await answer(duel, await duel.gm("damage", target="Tor", amount="20 fire"), "Tor: Knack")
    assert (duel.hp("Tor"), left(duel)) == (50 - (20 - 12), 1)


async def test_a_failed_save_can_be_rolled_again(duel):
    await teach(duel, "when I fail a save, I may: spend 1 use, roll again", uses=1)
    card = await duel.gm("damage", target="Tor", amount="20 fire", save="dex", dc=15)
    duel.roll(15)
    await answer(duel, card, "Tor: Knack")
    assert (duel.hp("Tor"), left(duel)) == (40, 0)


async def test_damage_to_the_attacker_goes_with_its_hit(duel):
    await teach(duel, "when I am hit in melee: 5 cold damage to the attacker")
    await duel.gm("attack", by="Foe", target="Tor", weapon="Light Crossbow")
    assert duel.hp("Foe") == 200
    card = await be_hit(duel)
    assert duel.hp("Foe") == 195
    await duel.gm.tap(await duel.gm("fix", entry=card.number, target="Ivy"), "Apply")
    assert duel.hp("Foe") == 200


async def test_a_turns_start_and_dropping(duel):
    rules = "when my turn starts: regain 5 HP if I am Bloodied; when I drop to 0 HP: spend 1 use, stay at 1 HP"
    await teach(duel, rules, "Ivy", uses=1)
    await duel.gm("damage", target="Ivy", amount="35")
    assert (duel.hp("Ivy"), left(duel, whose="Ivy")) == (1, 0)
    await duel.gm("fight next")
    assert "regains 5 HP" in await duel.gm("fight next") and duel.hp("Ivy") == 6


async def test_an_action_is_on_the_turn_card_and_a_command(duel):
    await teach(duel, "action: spend 1 use, DEX save DC 13 for half, 2d6 fire damage", name="Breath", uses=2)
    await teach(duel, "action: heal 2d4+2", name="Salve")
    form = await duel.sam.pick(duel.last if duel.last.controls else duel.turn, "*Breath")
    assert chosen(form, "target").startswith("Foe")
    await duel.gm.react(await submit(duel.sam, form))
    assert (duel.hp("Foe"), left(duel, "Breath")) == (188, 1)

    await duel.gm("gm set", target="Ivy", hp=5)
    await duel.gm.react(await duel.sam("feature use", name="salve", target="Ivy"))
    assert duel.hp("Ivy") == 15


async def test_a_reminder_is_said_at_its_moment(duel):
    await teach(duel, 'when I hit: remind "push it 10 feet"')
    assert "push it 10 feet" in await attack(duel)
    assert "push it" not in await attack(duel, bonus=-9)


async def test_a_passing_effect(duel):
    await duel.gm("condition add", target="Tor", name="Blessed ground", does="+1 to saves", rounds=3)
    assert says(await duel.gm("save", target="Tor", ability="wis", dc=11), "passes", "Blessed ground")
    assert "+1 to saves" in await duel.ana("feature show", name="blessed ground")
    card = await duel.ana("condition add", target="Ivy", name="Lucky", does="+9 to saves")
    assert "Waiting" in card and not conditions(duel, "Ivy")


async def test_a_rule_that_cannot_be_read_changes_nothing(duel):
    card = await duel.sam("feature add", name="Burn", does="+1 to AC; when I hit: +1d6 fier damage")
    assert card.refuses("“fier”") and "when I hit: +1d6 fire damage" in card
    assert "Burn" not in await duel.sam("sheet")


async def test_a_players_feature_waits_and_is_then_in_the_library_for_anyone(duel):
    card = await duel.sam("feature add", name="Ward", does="+1 to AC", uses=2, refill="short")
    assert "Waiting" in card and (await duel.ana("feature show", name="Ward")).refuses("nothing named")
    await duel.gm.react(card)
    assert "Ward" in await duel.ana.suggest("feature add", "name", "wa")
    await duel.gm.react(await duel.ana("feature add", name="ward"))
    assert "AC 11" in await duel.ana("sheet") and left(duel, "Ward", "Ivy") == 2

    await duel.gm("feature add", name="Ward", does="+3 to AC", target="Tor")
    assert "AC 13" in await duel.ana("sheet")
    await duel.gm.react(await duel.ana("feature remove", name="Ward"))
    assert says(await duel.ana("sheet"), "AC 10") and "Ward" not in await duel.ana("sheet")


async def test_an_unknown_name_is_listed_until_it_is_taught(duel):
    card = await create(duel.ana, "Pip", "Rogue 1", ac=15, features="Lucky Charm")
    assert says(card, "Not played: Lucky Charm", "/feature add name:Lucky Charm does:")
    assert "Not played" in await duel.ana("sheet")
    await teach(duel, "+1 to AC", name="Lucky Charm")
    # The AC that was typed held the charm's bonus already.
    sheet = await duel.ana("sheet")
    assert "AC 15" in sheet and "Not played" not in sheet
    assert "Not played" not in await create(duel.ana, "Kip", "Rogue 1", ac=15, features="lucky charm")
    await duel.gm("feature remove", name="Lucky Charm", target="Pip, Kip")
    assert [(await exported(duel))[name]["ac"] for name in ("Pip", "Kip")] == [14, 14]


async def test_a_number_that_is_typed_later_is_whole_too(duel):
    await teach(duel, "+1 to AC; +2 to attacks with ranged weapons; +1 to saves")
    await duel.gm("character edit", target="Tor", ac=18, wis_save=4)
    await duel.gm("weapon add", target="Tor", name="Shortbow", to_hit=7)
    assert says(await duel.sam("sheet"), "AC 18", "WIS +4", "Shortbow · +7", "Longbow · +4")


async def test_the_gms_feature_is_hidden_until_a_player_is_given_it(duel):
    card = await teach(duel, "+2 to attacks; when I hit: +1d6 poison damage", "Foe", "Venom")
    assert card.private
    blow = await be_hit(duel)
    assert duel.hp("Tor") == 50 - 13 and "Venom" not in blow
    assert "Venom" in await duel.gm("log", entry=blow.number) and "Venom" not in await duel.sam(
        "log", entry=blow.number
    )
    unknown = await duel.sam("feature show", name="Venin")
    assert (await duel.sam("feature show", name="Venom")).text == unknown.text.replace("Venin", "Venom")
    assert "Venom" not in await duel.sam.suggest("feature add", "name", "Venom")
    assert "Not played" in await duel.sam("feature add", name="Venom")

    await duel.gm("feature add", name="Venom", target="Ivy")
    assert "1d6 poison" in await duel.sam("feature show", name="Venom")


async def test_players_are_not_shown_a_monsters_feature(duel):
    assert (await duel.sam("feature show", name="Legendary Resistance")).refuses("nothing named")
    assert "succeed instead" in await duel.gm("feature show", name="Legendary Resistance")
    assert "+1d4 to attacks and saves" in await duel.sam("feature show", name="bless")


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_features_go_through_export_and_import(duel, format_):
    await teach(duel, "+1 to AC; +2 to attacks with ranged weapons; +1 to saves", uses=3)
    await teach(duel, "resist fire", "Foe", "Scales")
    await duel.gm("character edit", target="Tor", wis_save=4)
    await duel.gm("feature add", name="Mystery", target="Ivy")
    before = await exported(duel)
    assert {"Knack", "Second Wind", "Action Surge"} <= set(before["Tor"]["features"])
    assert (before["Tor"]["ac"], before["Tor"]["weapons"][2]["to_hit"]) == (14, 4)
    await export_and_import(duel, format_)
    assert await exported(duel) == before
    assert (await duel.sam("feature show", name="Scales")).refuses("nothing named")


async def test_an_export_with_a_rule_that_cannot_be_read_is_refused(duel):
    await teach(duel, "+1 to AC")
    file = json.loads((await duel.gm("gm export")).file.replace(b"+1 to AC", b"+1 to luck"))
    card = await duel.bring_in(*file["characters"])
    assert card.refuses("Knack") and "luck" in card


FILE = """# Manoeuvres
/feature add name:Shove does:when I hit: STR save or Prone
- **Second Chance** (2 uses, short rest): when I fail a save, I may: spend 1 use, roll again
Ward:
    +1 to AC
    -1 to saves
"""


@pytest.mark.parametrize("how", ["file", "paste"])
async def test_a_file_of_features_fills_the_library_and_teaches_those_who_named_one(duel, how):
    await duel.gm("feature add", name="Ward", target="Tor")
    card = await (paste(duel, FILE) if how == "paste" else duel.gm("gm import", file=("f.txt", FILE.encode())))
    assert says(card, "3 features", "Shove, Second Chance and Ward")
    assert "AC 14" in await duel.sam("sheet")
    assert says(await duel.ana("feature show", name="Second Chance"), "roll again", "Uses: 2", "short rest")
    await duel.gm("undo", entry=card.number)
    assert "AC 13" in await duel.sam("sheet")


async def test_no_break_spaces_in_a_file_of_features_are_spaces(duel):
    card = await duel.gm("gm import", file=("f.txt", FILE.replace(" ", "\xa0").encode()))
    assert says(card, "Shove, Second Chance and Ward")


async def test_a_file_with_one_bad_line_adds_nothing(duel):
    card = await duel.gm("gm import", file=("f.txt", (FILE + "Haste: when I jump: +1 to AC").encode()))
    assert card.refuses("Line 7") and "jump" in card
    assert "Shove" not in await duel.gm.suggest("feature add", "name", "Shove")


async def test_answers_that_do_not_fit_in_two_rows_go_in_a_menu(duel):
    for size in range(1, 13):
        await teach(duel, f"when I hit, I may: +{size} damage", name=f"Trick {size}")
    card = await duel.sam("attack", target="Foe")
    assert card.buttons[0] == "Attack" and len(card.buttons) == 10 and "End turn" in card.buttons
    (more,) = [control for control in card.controls if control["custom_id"].startswith("more")]
    await duel.sam.pick(card, more["options"][-1]["value"])
    await duel.gm.react(card)
    assert duel.hp("Foe") == 200 - 11 - 12 and not shows(card, 200)
    assert (await submit(duel.sam, await duel.sam.tap(duel.last, "Attack"), extras="Trick 3")).number


async def test_an_adventurer_has_no_features(band):
    assert (await band.gm("feature add", name="Ward", does="+1 to AC", target="Bob")).refuses("Lasting Wounds")
    assert (await band.gm("condition add", name="Ward", does="+1 to AC", target="Bob")).refuses("Leave out does")


async def test_a_longer_spell_is_refused_while_its_casters_own_fact_is_false(casters):
    does = "when I cast a spell, I may: it lasts twice as long if I am Bloodied"
    await casters.gm("feature add", target="Ivy", name="Grim Hold", does=does)
    assert (await casters.gm("cast", by="Ivy", spell="Bless", target="Tor", extra="Grim Hold")).refuses("Bloodied")
    await casters.gm("gm set", target="Ivy", hp=1)
    await casters.gm("cast", by="Ivy", spell="Bless", target="Tor", extra="Grim Hold")
    assert [condition["rounds"] for condition in casters.stored("Ivy", "conditions")] == [20]


async def test_the_attack_form_ticks_a_further_attack_only_while_it_would_work(party):
    await party.gm(
        "feature add", target="Tor", name="Fury", does="when I attack, I may: make 1 more attack if I am Bloodied"
    )
    await party.fight("Tor", "Ogre")
    turn = await party.gm("fight next")
    assert "Fury" not in str(fields(await party.sam.tap(turn, "Attack")))
    await party.gm("gm set", target="Tor", hp=1)
    assert "Fury" in str(fields(await party.sam.tap(turn, "Attack")))


async def test_a_passing_effect_that_is_made_longer_keeps_its_rules_and_waits_for_the_gm(duel):
    await duel.gm("condition add", target="Foe", name="Dark Pact", does="+10 to AC", rounds=2)
    longer = await duel.sam("condition add", target="Foe", name="dark pact", rounds=5)
    assert "Waiting" in longer and "+10" not in longer
    await duel.gm.react(longer)
    await attack(duel)
    assert duel.hp("Foe") == 200 and duel.stored("Foe", "conditions")[0]["rounds"] == 5


async def test_the_gm_reads_the_rules_that_a_player_gives_an_enemy_on_the_waiting_card(duel):
    card = await duel.sam("condition add", target="Foe", name="Taunted", does="-7 to AC")
    assert "Waiting" in card and "7 to AC" in card


@pytest.mark.parametrize("moment", ["action", "when I hit, I may"])
async def test_two_rules_that_one_choice_would_both_pay_for_are_refused(duel, moment):
    does = f"{moment}: spend 1 use, regain 2 HP; {moment}: spend 2 uses, gain 5 temporary HP"
    assert (await duel.gm("feature add", name="Staff", does=does, uses=5, target="Tor")).refuses("two features")


async def test_the_card_says_when_rules_go_together_or_name_a_class_that_is_not_there(duel):
    assert "played together" in await teach(duel, "action: heal 2; bonus action: gain 5 temporary HP")
    assert "no Rogue level" in await teach(duel, "+Rogue level to damage")


async def test_rules_that_do_different_things_each_have_their_own_once_a_turn(duel):
    await teach(
        duel, "when I hit, once a turn: +1d6 fire damage; when I hit with heavy weapons, once a turn: +1d4 damage"
    )
    for weapon in ("Longsword", "Maul", "Maul"):
        await attack(duel, weapon)
    assert duel.hp("Foe") == 200 - (11 + 6) - (15 + 4) - 15


async def test_two_ways_to_the_same_thing_share_their_once_a_turn(duel):
    await teach(duel, "when I hit in melee, once a turn: +1d6 damage; when I hit with Maul, once a turn: +1d6 damage")
    for _ in range(2):
        await attack(duel, "Maul")
    assert duel.hp("Foe") == 200 - (15 + 6) - 15


async def test_a_harmful_action_needs_a_target(duel):
    await teach(duel, "action: spend 1 use, DEX save DC 13 for half, 2d6 fire damage", uses=3)
    assert (await duel.sam("feature use", name="Knack")).refuses("Name a target")


@pytest.mark.parametrize(("does", "hp", "temp_hp"), [("heal 5", 15, 0), ("gain 4 temporary HP", 10, 4)])
async def test_spending_a_features_counter_plays_its_help_on_its_user(duel, does, hp, temp_hp):
    await teach(duel, f"action: spend 1 use, {does}", uses=2)
    await duel.gm("gm set", target="Tor", hp=10)
    await duel.gm("counter use", name="Knack", target="Tor")
    left = {counter["name"]: counter["left"] for counter in duel.stored("Tor", "counters")}
    assert (duel.hp("Tor"), duel.stored("Tor", "temp_hp"), left["Knack"]) == (hp, temp_hp, 1)


async def test_a_waiting_card_does_not_show_that_an_enemy_halves_the_hit(duel):
    await duel.gm("feature add", name="Blubber", does="when I am hit: halve it", target="Foe")
    card = await duel.sam("attack", target="Foe")
    assert "for 11 slashing" in card and "halve" not in card
    await duel.gm.react(card)
    assert duel.hp("Foe") == 200 - 5 and "Blubber" not in card


@pytest.mark.parametrize(("does", "says"), [("+1 to AC", "adds to the AC"), ("halve it", "halves the damage")])
async def test_a_defence_that_happens_by_itself_is_named(duel, does, says):
    await teach(duel, f"when I am hit: {does}")
    assert f"Knack {says}" in await duel.gm("attack", by="Foe", target="Tor")


async def test_damage_to_an_attacker_says_who_took_it(duel):
    await teach(duel, "when I am hit: 3 piercing damage to the attacker")
    assert "3 piercing to Foe" in await duel.gm("attack", by="Foe", target="Tor")


@pytest.mark.parametrize("spell", ["Bless", "Divine Favor", "Hunter's Mark"])
async def test_more_damage_is_not_spent_on_a_spell_that_deals_none(duel, spell):
    await teach(duel, "when I cast a spell, I may: spend 1 use, +1d8 lightning damage", target="Ivy", uses=1)
    assert (await duel.ana("cast", spell=spell, target="Tor", extra="Knack")).refuses(f"{spell} deals none")


async def test_a_contest_needs_its_bearer_to_be_acting(duel):
    does = "when I take damage: Athletics contest or Prone"
    assert (await duel.gm("feature add", name="Knack", does=does, target="Tor")).refuses("cannot happen")


async def test_a_bursts_further_sets_are_of_the_weapons_dice_alone(game):
    await game.sam("create operator", name="Tor", con=14, dex=16)
    await game.gm("create hostile", name="Foe", hp=200, ac=10)
    await game.gm("weapon add", target="Tor", name="Carbine", damage="1d6", to_hit=6)
    await teach(game, "when I hit: +1d8 damage")
    game.dice.otherwise = Fixed(17)
    await attack(game, "Carbine", mode="burst")
    assert game.hp("Foe") == 200 - (3 * 6 + 3 + 8)


async def test_a_file_whose_only_feature_is_a_faulty_action_names_the_fault(duel):
    card = await duel.gm("gm import", file=("features.txt", b"Flask (3 uses, dawn): action: spend 1 use, heal 5"))
    assert card.refuses("Line 1") and "dawn" in card


async def test_a_passing_strength_moves_weapons_only_while_it_lasts(duel):
    await duel.gm("condition add", target="Tor", name="Giant", does="STR is at least 21")
    await attack(duel)
    await teach(duel, "+1 to saves")
    await attack(duel)
    await duel.gm("condition remove", target="Tor", name="Giant")
    assert "+ 5 = 15" in await attack(duel)
    assert duel.hp("Foe") == 200 - 13 - 13 - 11


async def test_no_other_score_changes_for_a_while(duel):
    assert (await duel.gm("condition add", target="Tor", name="Cat", does="DEX is at least 20")).refuses("Only STR")


async def test_a_failed_save_that_renews_a_passing_effect_keeps_its_rules(duel):
    await duel.gm("condition add", target="Tor", name="Cursed", does="-2 to AC", rounds=3)
    await duel.gm("save", target="Tor", ability="wis", dc=30, condition="Cursed")
    assert "AC 11" in await duel.sam("sheet")


async def test_the_rules_of_an_enemys_passing_effect_are_secret(duel):
    does = 'when my turn starts: remind "flees at half HP"; +3 to attacks'
    await duel.gm("condition add", target="Foe", name="Oath", does=does)
    assert "flees" not in await duel.sam("fight next")
    assert "Oath +3" not in await duel.gm("attack", by="Foe", target="Tor")


@pytest.mark.parametrize(
    ("does", "says"),
    [
        ("action: spend 1 use, heal 5 if the target is hurt; action: spend 2 uses, 2d6 fire damage", "two features"),
        ("when my turn starts: regain 9 HP; when I take fire damage: this stops for a turn", "if this is not stopped"),
    ],
)
async def test_rules_that_cannot_be_one_feature_are_refused(duel, does, says):
    assert (await duel.gm("feature add", name="Knack", does=does, uses=5, target="Tor")).refuses(says)


async def test_an_action_that_only_gives_a_condition_needs_a_target_too(duel):
    await teach(duel, "action: spend 1 use, the target is Restrained for 1 minute", uses=2)
    assert (await duel.sam("feature use", name="Knack")).refuses("Name a target")
    assert (await duel.sam("counter use", name="Knack")).refuses("Name them with on")


async def test_rules_that_do_different_things_each_have_their_own_once_a_day(duel):
    await teach(duel, "action, once a day: gain 1 temporary HP; when I drop to 0 HP, once a day: stay at 1 HP")
    await duel.gm("feature use", name="Knack", by="Tor")
    assert "Knack partly used" in await duel.sam("sheet")
    await duel.gm("damage", target="Tor", amount="55")
    assert duel.hp("Tor") == 1 and "Knack used" in await duel.sam("sheet")


async def test_a_file_rewords_an_enemys_feature_and_does_not_publish_it(duel):
    await duel.gm("feature add", name="Venom", does="when I hit: +1 poison damage", target="Foe")
    card = await duel.gm("gm import", file=("features.txt", b"Venom: when I hit: +9 poison damage"))
    assert "Still hidden from players: Venom" in card
    assert "poison" not in await duel.sam("feature show", name="Venom")
    await duel.gm("attack", by="Foe", target="Tor")
    assert duel.hp("Tor") == 50 - 7 - 9


async def test_a_monster_with_no_slots_runs_out_of_a_features_casts(duel):
    await duel.gm("feature add", name="Wand", does="can cast Magic Missile for 1 use", target="Foe", uses=1)
    await duel.gm("cast", spell="Magic Missile", by="Foe", target="Tor")
    assert (await duel.gm("cast", spell="Magic Missile", by="Foe", target="Tor")).refuses("too few uses of Wand")
    assert duel.hp("Tor") == 50 - 15


async def test_a_rule_for_a_cast_knows_its_slot(duel):
    await teach(duel, "when I cast a spell: gain 2+slot level temporary HP", target="Ivy")
    await duel.gm("cast", by="Ivy", spell="Bless", target="Tor", slot=2)
    assert duel.stored("Ivy", "temp_hp") == 4


async def test_the_card_says_what_cannot_work_for_an_operator_or_a_monster(duel):
    await duel.ana("create operator", name="Doc", con=10)
    assert "has no spells" in await teach(duel, "when I cast a spell: regain 2 HP", target="Doc")
    assert "does nothing for Doc" in await teach(duel, "action: take a shape up to CR 1", target="Doc")
    assert "does not change the numbers" in await teach(duel, "STR is at least 21", target="Foe", name="Might")
