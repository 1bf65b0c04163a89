from tests.dice import every_die
from tests.reading import refused, says, shows
from tests.simulator.helpers import told_privately
from tests.simulator.shooting import give


async def test_advantage_and_disadvantage_roll_two_dice(game):
    for dice, total in [
        ("1d20+5 adv", 22),
        ("d20+5 advantage", 22),
        ("d20+5 disadvantage", 8),
        ("1d20+5 with advantage", 22),
        ("1d20+5 DIS", 8),
        ("1d20+5 adv # stealth", 22),
    ]:
        game.roll(3, 17)
        card = await game.sam("roll", dice=dice)
        assert shows(card, total) and not shows(card, 30 - total) and not game.dice.faces, dice


async def test_another_bots_advantage_is_one_die_and_a_hint(game):
    game.roll(9, 9)
    card = await game.sam("roll", dice="+d20+5")
    assert shows(card, 14) and says(card, "adv") and not says(await game.sam("roll", dice="d20+5"), "adv")


async def test_a_label_is_kept_as_text_and_never_rolled(game):
    for options, label in [
        ({"dice": "1d20+5 Perception"}, "Perception"),
        ({"dice": "1d20+5 Sleight of Hand"}, "Sleight of Hand"),
        ({"dice": "1d20+5 # stealth"}, "stealth"),
        ({"dice": "1d20+5 # adv on 2d6"}, "adv on 2d6"),
        ({"dice": "1d20+5", "label": "Door 2d6"}, "Door 2d6"),
    ]:
        game.roll(9)
        card = await game.sam("roll", **options)
        assert label in card and shows(card, 14) and label in await game.ana("log"), options


async def test_a_label_pings_nobody_and_formats_nothing(game):
    game.roll(9)
    card = await game.sam("roll", dice="d20", label=f"@everyone <@{game.ana.id}> [a](http://b)")
    assert "everyone" in card and "[a](http://b)" not in card and not card.pings and not card.message.mention_everyone


async def test_words_that_could_be_dice_are_refused_and_quoted_and_never_a_label(game):
    for dice, words in [
        ("4d6", "drop lowest"),
        ("4d6", "keep highest 3"),
        ("4d6", "kh3"),
        ("1d6", "reroll 1"),
        ("1d6", "exploding"),
    ]:
        card = await game.sam("roll", dice=f"{dice} {words}")
        assert refused(card) and says(card, words), (words, card)


async def test_times_rolls_afresh_on_one_card(game):
    game.roll(11, 12, 13)
    card = await game.sam("roll", dice="d20+20", times=3)
    assert all(shows(card, total) for total in (31, 32, 33)) and len(game.posts()) == 1


async def test_the_longest_roll_fits_a_card(game):
    with every_die(game):
        assert (await game.sam("roll", dice="200d1000", times=6)).refuses("times included")
        assert "10000" in await game.sam("roll", dice="10d1000", times=20, label="*" * 100)


async def test_a_secret_roll_is_shown_only_to_its_roller_and_a_gm(squad):
    squad.roll(73)
    card = await squad.sam("roll", dice="d100+11", secret=True)
    assert not card.private and told_privately(card, "84")
    await squad.restart()
    for who in (squad.sam, squad.gm):
        answer = await who.tap(card, "Show me")
        assert answer.private and shows(answer, 84)
    assert refused(await squad.ana.tap(card, "Show me"))
    for seen in (*squad.posts(), await squad.ana("log"), await squad.ana("catchup"), await squad.gm("undo")):
        assert not shows(seen, 84) and not shows(seen, 73), seen


async def test_a_gms_secret_roll_leaves_no_public_trace(game):
    game.roll(73)
    card = await game.gm("roll", dice="d100", secret=True, label="Ambush")
    assert card.private and shows(card, 73) and not game.posts()
    for command in ("log", "catchup"):
        assert "Ambush" not in await game.sam(command)


async def test_a_kind_of_roll_takes_that_characters_penalties(band):
    for kind in ("lost_limb", "lost_eye"):
        await band.gm("wound add", target="Bob", kind=kind)
    await band.gm("gm set", target="Bob", hp=6)
    for who, options, total in [
        (band.sam, {"kind": "hit"}, 45),
        (band.sam, {"kind": "perception"}, 47),
        (band.sam, {"kind": "other"}, 48),
        (band.sam, {}, 48),
        (band.ana, {"kind": "hit"}, 50),
        (band.gm, {"kind": "hit", "by": "Bob"}, 45),
    ]:
        band.roll(10)
        card = await who("roll", dice="d20+40", **options)
        assert shows(card, total) and says(card, "hurt") == (total < 50), (options, card)
    assert (await band.ana("roll", dice="d20", kind="hit", by="Bob")).refuses("not your character")
    await band.gm("wound adapt", target="Bob", wound="lost_limb")
    band.roll(10)
    assert shows(await band.sam("roll", dice="d20+40", kind="hit"), 47)


async def test_half_and_ignore_dr_reach_a_hit_of_several_types(game):
    await game.gm("create hostile", name="Tank", hp=999, dr=2, resist="piercing")
    for options, taken in [({}, 12), ({"half": True}, 4), ({"ignore_dr": True}, 14)]:
        before = game.hp("Tank")
        await game.gm("damage", target="Tank", amount="9 force + 11 piercing", **options)
        assert before - game.hp("Tank") == taken, options


async def test_dr_covers_only_its_listed_types_and_untyped_damage(game):
    await game.gm("create hostile", name="Tank", hp=999, dr=4)
    await game.gm("character edit", target="Tank", dr_types="piercing slashing")
    for amount, taken in [("9 acid", 9), ("9 slashing", 5), ("9", 5), ("9 acid + 3 piercing", 9)]:
        before = game.hp("Tank")
        await game.gm("damage", target="Tank", amount=amount)
        assert before - game.hp("Tank") == taken, amount


async def test_a_hit_of_several_types_is_one_failure_and_one_roll_to_confirm(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    squad.roll(2, 3)
    card = await squad.ana("damage", target="Falke", amount="1d4 acid + 1d4 bludgeoning")
    await squad.restart()
    await squad.gm.react(card)
    assert squad.stored("Falke", "failures") == 1 and says(card, "acid", "bludgeoning")


async def test_an_untyped_hit_on_someone_who_resists_is_pointed_out_only_with_their_numbers(squad):
    for name in ("Falke", "Guard 1"):
        await squad.gm("character edit", target=name, resist="fire")
    assert says(await squad.gm("damage", target="Falke", amount="4"), "resist")
    assert not says(await squad.gm("damage", target="Doc", amount="4"), "resist")
    assert not says(await squad.gm("damage", target="Guard 1", amount="4"), "resist")


async def test_a_source_is_known_by_its_everyday_names(squad, band):
    await band.gm("gm set", target="Bob", hp=7)
    for source, hp in (("potion", 8), ("Spell", 9)):
        await band.gm("heal", target="Bob", source=source, amount="1")
        assert band.hp("Bob") == hp
    await squad.gm("gm set", target="Falke", hp=5)
    squad.roll(12, 10)
    assert "Trauma Kit" in await squad.gm("heal", target="Falke", source="trauma", by="Doc")
    assert squad.hp("Falke") == 18


async def test_a_member_stands_for_their_character(squad):
    for target, hp in ((f"<@{squad.sam.id}>", 33), ("@Sam", 32), (f"<@{squad.sam.id}>, Doc", 31)):
        await squad.gm("damage", target=target, amount="1")
        assert squad.hp("Falke") == hp, target
    assert refused(await squad.gm("damage", target=f"<@{squad.member('Lee').id}>", amount="1"))


async def test_a_plain_roll_has_an_operators_real_penalties(squad):
    await give(squad, "Falke", "Poisoned")
    await give(squad, "Falke", "Aiming")
    squad.roll(15, 6)
    assert says(await squad.sam("roll", dice="d20+1", kind="hit"), "🎲 9", "Poisoned (disadvantage), Aiming +2")
    squad.roll(15)
    assert "🎲 15" in await squad.sam("roll", dice="d20 adv", kind="perception")
