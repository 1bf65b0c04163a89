from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import chosen, fields, offered, shoot, submit
from tests.simulator.helpers import loaded, next_round


async def test_the_attack_form_remembers_the_last_target_weapon_and_mode_across_a_restart(armed):
    form = await armed.sam.tap(armed.turn, "Attack")
    assert [label[:7] for label in offered(form, "target")] == ["Guard 1", "Guard 2", "Guard 3", "Doc · 2"]
    assert "20" not in str(offered(form, "target")[:3]) and "others" not in fields(form)
    assert chosen(form, "weapon").startswith("M4") and chosen(form, "mode") == "Single shot"
    await submit(armed.sam, form, target="Guard 2", weapon="Pistol", mode="Burst")
    assert (armed.hp("Guard 2"), loaded(armed, "Falke")) == (18, 8)
    await next_round(armed)
    await armed.restart()
    form = await armed.sam.tap(armed.turn, "Attack")
    assert chosen(form, "target").startswith("Guard 2") and chosen(form, "weapon").startswith("Pistol")
    assert chosen(form, "mode") == "Burst"
    await armed.gm("damage", target="Guard 2", amount="99")
    assert "Guard 2" not in str(fields(await armed.sam.tap(armed.turn, "Attack")))


async def test_the_forms_ticks_change_the_roll_and_a_bad_choice_costs_nothing(armed):
    assert (await shoot(armed.sam, armed.turn, extras="Range band 2, Range band 3")).refuses("one range band")
    assert refused(await shoot(armed.sam, armed.turn, target="Guard 2, Guard 3")) and loaded(armed, "Falke") == 8
    armed.roll(18, 2)
    assert says(await shoot(armed.sam, armed.turn, extras="Range band 2"), "miss")
    armed.roll(2, 18, 5)
    await shoot(armed.sam, armed.turn, extras="Advantage")
    assert (armed.hp("Guard 1"), loaded(armed, "Falke")) == (17, 6)


async def test_after_the_last_grenade_the_card_offers_a_weapon_that_can_fire(armed):
    await armed.gm("weapon add", target="Falke", name="Frag", damage="1d6 force", magazine=1, blast=True)
    await shoot(armed.sam, armed.turn, weapon="Frag", target="Guard 1, Guard 2")
    await next_round(armed)
    assert not chosen(await armed.sam.tap(armed.turn, "Attack"), "weapon").startswith("Frag")
    assert "Again" not in armed.turn.buttons


async def test_again_repeats_the_last_attack_with_new_dice_while_its_target_lives(armed):
    assert "Again" not in armed.turn.buttons
    await shoot(armed.sam, armed.turn, target="Guard 3", mode="Burst")
    await next_round(armed)
    armed.roll(11, 3)
    await armed.sam.tap(armed.turn, "Again")
    assert (armed.hp("Guard 3"), loaded(armed, "Falke")) == (15, 2)
    await armed.gm("damage", target="Guard 3", amount="99")
    assert "Again" not in armed.turn.buttons and "Attack" in armed.turn.buttons


async def test_again_after_a_spray_that_killed_one_fires_at_the_rest(armed):
    await armed.gm("character edit", target="Falke", dex=16)
    await armed.sam("attack", target="Guard 1-2", weapon="Pistol", mode="auto")
    await armed.gm("damage", target="Guard 1", amount="99")
    before = armed.hp("Guard 2")
    assert not refused(await armed.sam.tap(armed.turn, "Again")) and armed.hp("Guard 2") < before


async def test_a_groups_form_moves_on_to_whoever_has_not_fired_this_turn(armed):
    turn = await armed.sam.tap(armed.turn, "End turn")
    await armed.gm("damage", target="Guard 2", amount="99")
    for guard, title in (("Guard 1", "Guard 1 and Guard 3 attack"), ("Guard 3", "Guard 3 attacks")):
        form = await armed.gm.tap(turn, "Attack")
        assert form.modal["title"] == title
        await submit(armed.gm, form, target="Doc", by=guard)
        assert loaded(armed, guard) == 29
    assert armed.hp("Doc") == 14
    await next_round(armed)
    assert (await armed.gm.tap(armed.turn, "Attack")).modal["title"] == "Guard 1 and Guard 3 attack"


async def test_a_groups_reload_and_stand_up_serve_those_who_need_them_and_tell_players_no_more(armed):
    turn = await armed.sam.tap(armed.turn, "End turn")
    await shoot(armed.gm, turn)
    reload = await armed.gm.tap(turn, "Reload")
    assert loaded(armed, "Guard 1") == 30
    await armed.gm("condition add", target="Guard 2", name="Prone")
    await armed.gm.tap(turn, "Stand up")
    assert not conditions(armed, "Guard 2")
    assert reload.private or "is full" not in reload


async def test_heal_offers_what_is_carried_and_starts_on_the_worst_hurt_ally(armed):
    await armed.gm("character stock", target="Falke", item="trauma_kit", count=1)
    await armed.gm("character stock", target="Falke", item="morphine", count=0)
    await armed.gm("damage", target="Doc", amount="12")
    form = await armed.sam.tap(armed.turn, "Heal")
    assert chosen(form, "target").startswith("Doc") and "Morphine" not in str(offered(form, "source"))
    armed.roll(19, 7)
    await submit(armed.sam, form, source="Trauma Kit")
    assert armed.hp("Doc") == 17 and armed.stored("Falke", "stock")["trauma_kit"] == 0
    await armed.gm("damage", target="Falke", amount="5")
    form = await armed.sam.tap(armed.turn, "Heal")
    assert "Trauma Kit" not in str(offered(form, "source"))
    await submit(armed.sam, form, source="Second Wind")
    assert (armed.hp("Falke"), armed.hp("Doc")) == (34, 17)
    assert "Second Wind" not in str(offered(await armed.sam.tap(armed.turn, "Heal"), "source"))


async def test_reload_appears_when_low_and_goes_once_used(armed):
    await shoot(armed.sam, armed.turn)
    assert "Reload" not in armed.turn.buttons
    for _ in range(2):
        await shoot(armed.sam, armed.turn, target="Guard 2", mode="Burst")
    assert loaded(armed, "Falke") == 1
    await armed.sam.tap(armed.turn, "Reload")
    assert loaded(armed, "Falke") == 8 and "Reload" not in armed.turn.buttons


async def test_reload_is_not_offered_with_nothing_to_put_in(armed):
    await armed.gm("weapon add", target="Falke", name="M4", damage="1d6", magazine=3, spares=0)
    await shoot(armed.sam, armed.turn, weapon="M4", mode="Burst")
    assert "Reload" not in armed.turn.buttons


async def test_cover_is_one_pick_one_grade_at_a_time_and_standing_up_one_tap(armed):
    await armed.gm("gm settings", confirm="all")
    await armed.sam.pick(armed.turn, "+Half cover")
    assert list(conditions(armed, "Falke")) == ["Half cover"]
    await armed.sam.pick(armed.turn, "+Full cover")
    assert list(conditions(armed, "Falke")) == ["Full cover"]
    await armed.sam.pick(armed.turn, "-Full cover")
    assert "Stand up" not in armed.turn.buttons
    await armed.gm("damage", target="Falke", amount="34")
    assert not {"Attack", "Heal", "Stand up"} & set(armed.turn.buttons)
    await armed.gm("heal", target="Falke", amount="9")
    await armed.sam.tap(armed.turn, "Stand up")
    assert not conditions(armed, "Falke") and "Stand up" not in armed.turn.buttons


async def test_only_the_owner_or_a_gm_plays_from_a_card_and_only_while_its_turn_lasts(armed):
    for _ in range(2):
        await shoot(armed.sam, armed.turn, mode="Burst")
    await armed.gm("condition add", target="Falke", name="Prone")
    before = armed.sheets()
    for label in ("Attack", "Again", "Heal", "Reload", "Stand up", "End turn"):
        assert refused(await armed.ana.tap(armed.turn, label)), label
    assert refused(await armed.ana.pick(armed.turn, "+Aiming"))
    assert (await armed.gm.tap(armed.turn, "Attack")).modal
    guards = await armed.sam.tap(armed.turn, "End turn")
    assert [control["label"] for control in armed.turn.controls] == ["End turn"]
    for label in guards.buttons:
        assert refused(await armed.sam.tap(guards, label)), label
    assert refused(await armed.sam.pick(guards, "+Aiming")) and armed.sheets() == before


async def test_a_table_with_no_weapons_sees_only_end_turn_until_one_is_added(squad):
    await squad.ana("create adventurer", name="Mira", hp=10)
    await squad.fight("Guard 1", "Mira", "Falke")
    for _ in range(3):
        turn = await squad.gm("fight next")
        assert [control.get("label") for control in turn.controls] == ["End turn"]
    await squad.gm("weapon add", target="Falke", name="M4", damage="1d6")
    assert "Attack" in turn.buttons


async def test_a_round_of_four_against_five_needs_no_typing_and_few_messages(game):
    gm, players = game.gm, [game.sam, game.ana, game.member("Lee"), game.member("Max")]
    for player, name in zip(players, ("Falke", "Ghost", "Tank", "Doc"), strict=True):
        await player("create operator", name=name, con=14, level=3, dex=16, wis=16)
    await gm("create hostile", name="Guard", hp=40, count=5)
    await gm("weapon add", target="party, Guard 1-5", name="Rifle", damage="1d6", magazine=30)
    await gm("weapon add", target="Tank", name="Frag", damage="2d6 piercing", magazine=2, blast=True)
    await gm("character stock", target="Doc", item="trauma_kit", count=1)
    await gm("damage", target="Tank", amount="12")
    board = await game.fight("Falke", "Ghost", "Tank", "Doc")
    await gm("fight join", target="Guard 1-5", initiative=1, together=True)
    start, three = len(game.posts()), "Guard 1, Guard 2, Guard 3"
    plans = [
        [{"target": "Guard 4"}, {"target": "Guard 5", "mode": "Burst"}],
        [{"target": three, "mode": "Full auto"}, {"target": "Guard 4, Guard 5", "mode": "Suppress"}],
        [{"target": three, "weapon": "Frag"}],
        [{"target": "Guard 2"}],
    ]
    actions, ticks = [], 0
    with every_die(game, 18):
        turn = await gm.tap(board, "Next")
        for player, plan in zip(players, plans, strict=True):
            cards = [await shoot(player, turn, **wanted) for wanted in plan]
            if player is players[-1]:
                cards.append(await submit(player, await player.tap(turn, "Heal"), source="Trauma Kit"))
            for card in filter(lambda card: card.reactions, cards):
                await gm.react(card)
                ticks += 1
            actions += cards
            turn = await player.tap(turn, "End turn")
        replies = [await shoot(gm, turn)]
        assert "Round 2: Falke's turn" in await gm.tap(turn, "End turn")
    assert len(game.posts()) - start <= 22 and not any(card.private for card in actions + replies)
    assert ticks == len(actions) - 1 and "Nothing is waiting" in await gm("gm inbox")
    assert max(card.taps for card in (actions[0], actions[-2], *replies)) <= 3
    assert [game.hp(name) for name in ("Falke", "Ghost", "Tank", "Doc")] == [28, 34, 34, 34]
    assert all(game.hp(f"Guard {n}") < 40 and loaded(game, f"Guard {n}") == 29 for n in range(1, 6))


async def test_a_dying_operators_turn_says_nothing_of_speed_or_hit_dice(armed):
    await armed.gm("damage", target="Doc", amount="22")
    await armed.gm("fight next")
    turn = await armed.gm("fight next")
    assert says(turn, "Doc's turn", "Death save for Doc") and len(turn.message.embeds) == 1
    assert not says(turn, "speed") and not says(turn, "Hit Dice")
    assert says(await armed.ana("sheet"), "half speed", "no Hit Dice")


async def test_the_attack_form_of_a_level_5_fighter_has_extra_attack_ticked_at_the_top(party):
    await party.gm("character edit", target="Tor", field="level", value="5")
    await party.fight("Tor", "Ogre")
    form = await party.sam.tap(await party.gm("fight next"), "Attack")
    first = fields(form)["extras"]["options"][0]
    assert (first["label"], first["default"]) == ("Extra Attack: make 2 attacks", True)


async def test_heal_on_a_shared_turn_does_not_crash_for_a_character_of_the_other_game(squad):
    bea = squad.member("Bea")
    await bea("create adventurer", name="Bob", hp=12)
    await squad.gm("weapon add", target="Falke", name="M4", damage="1d6")
    await squad.gm("fight start")
    await squad.gm("fight join", target="Falke, Bob", initiative=10, together=True)
    answer = await bea.tap(await squad.gm("fight next"), "Heal")
    assert getattr(answer, "modal", None) or refused(answer), answer
