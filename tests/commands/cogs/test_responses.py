"""Answering a roll that has been made."""

import pytest

from tests.dice import every_die
from tests.reading import conditions, says, shows
from tests.simulator.forms import submit
from tests.simulator.helpers import slots


async def hit_mira(game, damage=3):
    """A Bandit's 13 hits her AC of 10, and would miss with Shield."""
    game.roll(10, damage - 1)
    return await game.gm("attack", by="Bandit 1", target="Mira", weapon="Scimitar")


async def in_fight(game):
    await game.fight("Bandit 1", "Tor", "Ivy", "Mira")
    await game.gm("fight next")


async def test_shield_applies_at_once_is_spent_once_and_can_be_undone(casters):
    await in_fight(casters)
    blow = await hit_mira(casters)
    assert (await casters.sam.tap(blow, "Mira: Shield")).refuses("not your character")
    answer = await casters.ana.tap(blow, "Mira: Shield")
    assert "Mira is updated" in answer
    assert "Mira uses Shield" in answer and "misses Mira" in blow and "Mira: Shield" not in blow.buttons
    assert (casters.hp("Mira"), slots(casters, "Mira")["1"]) == (22, 3) and "Shield" in conditions(casters, "Mira")
    await casters.ana("undo")
    assert (casters.hp("Mira"), slots(casters, "Mira")["1"]) == (19, 4) and "Mira: Shield" in blow.buttons


async def test_an_answer_that_changes_anything_later_waits_in_every_mode(casters):
    await casters.gm("gm settings", confirm="off")
    await in_fight(casters)
    blow = await hit_mira(casters)
    await hit_mira(casters)
    answer = await casters.ana.tap(blow, "Mira: Shield")
    assert "Waiting" in answer and casters.hp("Mira") == 16
    assert (await casters.ana.tap(blow, "Mira: Shield")).refuses("already waiting")
    assert (await casters.ana.tap(answer, "GM: preview")).refuses("Only a GM")
    preview = await casters.gm.tap(answer, "GM: preview")
    assert preview.private and says(preview, "16/22", "22/22")
    await casters.restart()
    await casters.gm.react(answer)
    assert (casters.hp("Mira"), slots(casters, "Mira")["1"]) == (22, 3)


async def test_a_waiting_answer_can_be_rejected_and_is_void_if_its_blow_is_taken_out(casters):
    await in_fight(casters)
    blow = await hit_mira(casters)
    await hit_mira(casters)
    await casters.gm.react(await casters.ana.tap(blow, "Mira: Shield"), "❌")
    answer = await casters.ana.tap(blow, "Mira: Shield")
    await casters.gm.tap(await casters.gm("fix", entry=blow.number), "Apply")
    assert "Void" in answer and slots(casters, "Mira")["1"] == 4


async def test_an_answer_is_open_until_its_character_acts_on_their_own_turn(casters):
    await in_fight(casters)
    blow = await hit_mira(casters)
    for _ in range(3):
        await casters.gm("fight next")
    assert f"Mira: Shield (#{blow.number})" in (await casters.ana("catchup")).labels
    assert not any("Shield" in label for label in (await casters.sam("catchup")).labels)
    casters.roll(1)
    await casters.ana("cast", spell="Fire Bolt", target="Bandit 1")
    assert (await casters.ana.tap(blow, "Mira: Shield")).refuses("too late")
    assert not any("Shield" in label for label in (await casters.ana("catchup")).labels)


async def test_one_shield_serves_a_whole_multiattack(casters):
    await casters.gm("create monster", kind="Troll")
    await casters.fight("Troll", "Mira")
    with every_die(casters, 3):
        blow = await casters.gm("attack", by="Troll", target="Mira", advantage="disadvantage")
    assert [label for label in blow.labels if "Shield" in label] == ["Mira: Shield"]
    await casters.ana.tap(blow, "Mira: Shield")
    assert (casters.hp("Mira"), slots(casters, "Mira")["1"]) == (22, 3)


async def test_a_smite_amends_a_waiting_hit_and_waits_as_a_hit_after_that(casters):
    await casters.ana("create hero", name="Pal", weapons="Mace", **{"class": "Paladin 2"})
    casters.roll(15, 1)
    blow = await casters.ana("attack", target="Bandit 1")
    casters.roll(2, 3)
    await casters.ana.tap(blow, "Pal: Divine Smite")
    assert says(blow, "Waiting", "5 radiant") and "Pal: Divine Smite" not in blow.buttons
    assert (await casters.ana("undo")).refuses("free reroll")
    await casters.gm.react(blow)
    assert casters.hp("Bandit 1") == 44

    casters.roll(15, 1)
    await casters.gm.react(blow := await casters.ana("attack", target="Bandit 1"))
    casters.roll(4, 4)
    answer = await casters.ana.tap(blow, "Pal: Divine Smite")
    assert "Waiting" in answer and casters.hp("Bandit 1") == 43
    await casters.gm.react(answer)
    assert (casters.hp("Bandit 1"), slots(casters, "Pal")["1"]) == (35, 1)


async def test_knock_out_is_offered_only_once_the_killing_blow_is_real(casters):
    await casters.gm("gm set", target="Bandit 1", hp=1)
    casters.roll(15, 1, 15, 1)
    blow = await casters.sam("attack", by="Tor", target="Bandit 1", extra="Extra Attack")
    assert "Tor: Knock out" not in blow.buttons
    await casters.gm.react(blow)
    await casters.sam.tap(blow, "Tor: Knock out")
    assert casters.hp("Bandit 1") == 1 and "Unconscious" in conditions(casters, "Bandit 1")


async def test_legendary_resistance_is_the_gms_secret_before_and_after_confirming(casters):
    await casters.gm("create monster", kind="Adult Red Dragon", name="Wyrm")
    await casters.fight("Mira", "Wyrm")
    turn = await casters.gm("fight next")
    for confirmed_first in (False, True):
        with every_die(casters, 2):
            card = await casters.ana("cast", spell="Hideous Laughter", target="Wyrm")
        await casters.gm.react(card) if confirmed_first else None
        view = await casters.gm.tap(turn, "GM view")
        await casters.gm.tap(view, f"Wyrm: Legendary Resistance (#{card.number})")
        None if confirmed_first else await casters.gm.react(card)
        assert not conditions(casters, "Wyrm") and "save: passed" in card
    assert casters.stored("Wyrm", "counters")[1]["left"] == 1
    seen = [*casters.posts(), await casters.ana("log"), await casters.ana("log", entry=card.number)]
    assert not any("Legendary" in post or "Legendary" in str(post.labels) or shows(post, 256) for post in seen)


async def test_the_gm_can_pass_a_save_that_failed_as_a_turn_ended(casters):
    await casters.fight("Tor", "Bandit 1")
    await casters.gm("fight next")
    casters.roll(2, 2)
    await casters.gm("cast", spell="Hold Person", by="Bandit 1", target="Tor")
    turn = await casters.gm("fight next")
    view = await casters.gm.tap(turn, "GM view")
    (menu,) = [control for control in view.controls if "failed save" in control.get("placeholder", "")]
    assert menu["options"][0]["label"] == f"Tor's save (#{turn.number})"
    await casters.gm.pick(view, menu["options"][0]["value"])
    assert not conditions(casters, "Tor") and "no longer Paralyzed" in turn


async def test_four_heroes_play_a_fight_from_the_cards_alone(casters):
    game, gm, sam, ana = casters, casters.gm, casters.sam, casters.ana
    await ana("create hero", name="Pip", dex=16, weapons="Rapier", **{"class": "Rogue 5"})
    await gm("gm set", target="Mira", hp=3)
    await game.fight("Ivy", "Mira", "Bandit 1", "Pip", "Tor", "Bandit 2")
    turn = await gm("fight next")

    async def act(person, button, *faces, **picks):
        game.roll(*faces)
        card = await submit(person, await person.tap(game.last, button), **picks)
        if "Waiting" in card:
            await gm.react(card)
        return card

    await act(sam, "Cast", spell="Bless", target="Pip, Tor")
    await sam.tap(turn, "End turn")
    await act(ana, "Cast", 2, spell="Hold Person", target="Bandit 2")
    await ana.tap(game.last, "End turn")
    blow = await act(gm, "Attack", 10, 5, target="Mira")
    assert says(blow, "Downed", "Hold Person ends on Bandit 2")
    await gm.tap(blow, "End turn")
    await act(ana, "Attack", 10, 1, 1, 2, 2, 2, target="Bandit 1", extras="Sneak Attack")
    await ana.tap(game.last, "End turn")

    answer = await ana.tap(blow, "Mira: Shield")
    await gm.react(answer) if "Waiting" in answer else None
    assert (game.hp("Mira"), game.hp("Bandit 1")) == (3, 40) and "Paralyzed" in conditions(game, "Bandit 2")

    await sam.tap(game.last, "Rage")
    await act(sam, "Attack", *[10, 1, 1] * 2, target="Bandit 1", extras="Extra Attack")
    await sam.tap(game.last, "End turn")
    game.roll(19)
    assert "no longer Paralyzed" in await gm.tap(game.last, "End turn")
    for _ in range(2):
        await gm.tap(game.last, "End turn")
    assert "Bless ends on Tor and Pip" in await act(gm, "Attack", 19, 1, 2, target="Ivy")
    assert game.hp("Bandit 1") == 28


async def test_an_answer_is_not_told_as_the_gms_correction(casters):
    await in_fight(casters)
    casters.roll(10, 2)
    blow = await casters.gm("attack", by="Bandit 1", target="Mira", weapon="Scimitar")
    await casters.ana.tap(blow, "Mira: Shield")
    assert "updated by #" in blow and "corrected" not in await casters.gm("recap")
    await casters.gm.tap(await casters.gm("fix", entry=blow.number, target="Tor"), "Apply")
    assert "corrected by #" in blow and "corrected by the GM" in await casters.gm("recap")


async def test_an_attackers_answers_name_their_targets_when_there_are_several(casters):
    await casters.gm("damage", target="Bandit 1-2", amount="49")
    casters.roll(15, 1, 15, 1)
    blow = await casters.gm("attack", by="Tor", target="Bandit 1-2", extra="Extra Attack")
    assert "Tor: Knock out (Bandit 1)" in blow.buttons
    await casters.sam.tap(blow, "Tor: Knock out (Bandit 2)")
    assert (casters.hp("Bandit 1"), casters.hp("Bandit 2")) == (0, 1)


async def two_waiting_hits(game, slots):
    await game.gm("gm settings", edition="2014")
    await game.sam("create hero", name="Aldric", weapons="Mace", **{"class": "Paladin 5"})
    await game.gm("character edit", target="Aldric", field="slots", value=slots)
    await game.gm("create hostile", name="Ogre", hp=200, ac=5)
    return [await game.sam("attack", target="Ogre") for _ in range(2)]


@pytest.mark.parametrize(("order", "confirmed_between"), [((0, 1), False), ((1, 0), False), ((0, 1), True)])
async def test_a_second_smite_takes_the_next_slot(game, order, confirmed_between):
    with every_die(game, 4):
        hits = await two_waiting_hits(game, "1 2")
        await game.sam.tap(hits[order[0]], "Aldric: Divine Smite")
        for hit in hits if confirmed_between else ():
            await game.gm.react(hit)
        await game.sam.tap(hits[order[1]], "Aldric: Divine Smite")
        for waiting in [post for post in game.posts() if "Waiting" in post]:
            await game.gm.react(waiting)
    # Two maces of 1d6, and smites of 2d8 and 3d8.
    assert (game.hp("Ogre"), slots(game, "Aldric")) == (200 - 7 * 4, {"1": 0, "2": 1})


async def test_a_smite_with_no_slot_left_for_it_is_refused_and_its_hit_stands(game):
    with every_die(game, 4):
        first, second = await two_waiting_hits(game, "1")
        await game.sam.tap(first, "Aldric: Divine Smite")
        assert (await game.sam.tap(second, "Aldric: Divine Smite")).refuses("nothing left to pay")
        await game.gm.react(first)
        await game.gm.react(second)
    assert game.hp("Ogre") == 200 - 4 * 4


async def shield_against_the_ogre(game):
    game.roll(5)
    blow = await game.gm("attack", by="Ogre", target="Vex", weapon="Greatclub")
    return await game.ana.tap(blow, "Vex: Shield")


async def test_shield_takes_the_next_slot_when_a_waiting_spell_has_the_last_of_level_1(trio):
    for _ in range(3):
        await trio.gm("cast", by="Vex", spell="Longstrider", target="Tor")
    missile = await trio.ana("cast", spell="Magic Missile", target="Ogre")
    answer = await shield_against_the_ogre(trio)
    if answer.reactions:
        await trio.gm.react(answer)
    assert "Void" not in missile
    await trio.gm.react(missile)
    assert (trio.hp("Ogre"), trio.stored("Vex", "slots")["2"]) == (185, 2)


async def test_shield_applies_at_once_although_an_earlier_spell_of_the_casters_waits(trio):
    await trio.ana("cast", spell="Magic Missile", target="Ogre")
    answer = await shield_against_the_ogre(trio)
    assert "Waiting" not in answer and trio.hp("Vex") == 50
