"""A whole turn can be played from the newest message in the channel."""

from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import chosen, fields, offered, shoot, submit
from tests.simulator.helpers import channel, next_round


def edits(game):
    return sum(request.method == "PATCH" for request in game.env.http_requests)


async def test_it_has_the_moves_while_a_roll_waits_and_after_the_ruling(armed):
    await armed.gm("gm settings", confirm="all")
    shot = await shoot(armed.sam, armed.turn)
    assert shot.id == armed.last.id and {"Attack", "Heal", "End turn"} <= set(shot.buttons)
    await armed.gm.react(shot)
    assert "Again: M4 at Guard 1" in shot.labels and shot.buttons.count("Again") == 1
    assert "Guard 1-3's turn" in await armed.sam.tap(shot, "End turn")


async def test_it_has_them_after_a_rejection_a_plain_roll_and_someone_elses_action(armed):
    await armed.gm("gm settings", confirm="all")
    await armed.gm.react(await shoot(armed.sam, armed.turn), "❌")
    assert "End turn" in armed.last.buttons
    for command, options in (("roll", {"dice": "d20"}), ("condition add", {"target": "Doc", "name": "Marked"})):
        card = await armed.ana(command, **options)
        assert {"Attack", "End turn"} <= set(card.buttons) and refused(await armed.ana.tap(card, "End turn"))
    assert "Falke hits" in await shoot(armed.sam, card)


async def test_an_attack_out_of_turn_says_so_and_whose_turn_it_is(armed):
    own = await shoot(armed.sam, armed.turn)
    assert "out of turn" not in own
    await armed.sam.tap(own, "End turn")
    late = await armed.sam.tap(own, "Again")
    assert says(late, "made out of turn", "Guard 1-3's turn")
    assert refused(await armed.sam.tap(own, "End turn"))


async def test_it_has_the_death_save_and_follows_a_ruling_on_an_older_card(armed):
    await armed.gm("gm settings", confirm="all")
    await armed.gm("gm set", target="Falke", hp=0)
    await next_round(armed)
    heal = await armed.ana("heal", target="Falke", amount="5")
    newest = await armed.ana("roll", dice="d4")
    assert "Roll death save" in newest.buttons and "Attack" not in newest.buttons
    await armed.gm.react(heal)
    assert "Attack" in newest.buttons and "Roll death save" not in newest.buttons


async def test_a_moved_board_has_the_moves_too(armed):
    assert "Falke hits" in await shoot(armed.sam, await armed.sam("fight show"))


async def test_no_card_is_edited_only_because_it_is_no_longer_the_newest(armed):
    await armed.ana("roll", dice="d4")
    before = edits(armed)
    await armed.ana("roll", dice="d4")
    assert edits(armed) == before


async def test_a_table_without_weapons_gains_only_end_turn(squad):
    await squad.fight("Falke", "Guard 1")
    await squad.gm("fight next")
    card = await squad.gm("damage", target="Falke", amount="1")
    assert [control["label"] for control in card.controls] == ["End turn", "Undo"] and "turn" not in card.text


async def test_the_attack_form_opens_on_a_target_that_can_be_hit_and_remembers_the_range(armed):
    await armed.gm("condition add", target="Guard 1", name="Full cover")
    assert "Falke misses Guard 2" in await shoot(armed.sam, armed.turn, extras="Range band 3")
    assert chosen(await armed.sam.tap(armed.turn, "Attack"), "extras") == "Range band 3"
    await armed.gm("weapon add", target="Falke", name="Frag", damage="1d6 force", blast=True)
    assert not refused(await shoot(armed.sam, armed.turn, weapon="Frag"))


async def test_the_heal_form_works_as_it_opens_and_lists_only_allies_and_what_can_be_used(armed):
    assert (await armed.sam.tap(armed.turn, "Heal")).refuses("would help anyone")
    await armed.gm("damage", target="Doc", amount="20")
    form = await armed.sam.tap(armed.turn, "Heal")
    assert [label.split()[0] for label in offered(form, "target")] == ["Doc"]
    sources = [label.split(" · ")[0] for label in offered(form, "source")]
    assert sources[-1] == "Stim Pack" and not {"IFAK", "Tourniquet", "Epinephrine"} & set(sources)
    with every_die(armed, 15):
        await submit(armed.sam, form)
    assert armed.hp("Doc") > 2


async def test_cover_in_a_shared_turn_is_for_those_who_are_ticked(armed):
    turn = await armed.sam.tap(armed.turn, "End turn")
    card = await submit(armed.gm, await armed.gm.pick(turn, "+Half cover"), by="Guard 2")
    assert "Guard 2 is in Half cover" in card
    assert [bool(conditions(armed, f"Guard {n}")) for n in (1, 2, 3)] == [False, True, False]


async def test_a_player_can_undo_where_they_typed(armed):
    chat = await channel(armed, "chat")
    await armed.sam("condition add", channel=chat, target="Falke", name="Marked")
    assert not refused(reply := await armed.sam("undo", channel=chat)), reply


async def test_end_turn_on_a_players_private_copy_works(armed):
    copy = await armed.sam("attack", channel=await channel(armed, "chat"), target="Guard 1")
    if "End turn" in copy.buttons:
        assert not refused(reply := await armed.sam.tap(copy, "End turn")), reply


async def test_a_hidden_sharer_of_the_turn_does_not_show(squad):
    await squad.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await squad.gm("weapon add", target="Guard 1, Sniper", name="AK", damage="1d4")
    await squad.gm("fight start")
    await squad.gm("fight join", target="Guard 1, Sniper", initiative=11, together=True)
    await squad.gm("fight join", target="Falke", initiative=5)
    await squad.gm("fight next")
    with every_die(squad, 12):
        card = await squad.gm("attack", by="Guard 1", target="Falke")
    assert ("attacked so far" in card, card.labels[1]) == (False, "Again: AK at Falke")


async def test_the_form_works_while_your_last_shot_waits(armed):
    await armed.gm("gm settings", confirm="all")
    shot = await shoot(armed.sam, armed.turn)
    assert not refused(reply := await shoot(armed.sam, shot)), reply


async def test_a_public_recap_does_not_bury_the_turns_controls(armed):
    await armed.ana("recap")
    assert "End turn" in armed.last.buttons


async def test_ticking_another_target_and_nothing_else_is_enough(armed):
    form = await armed.sam.tap(armed.turn, "Attack")
    stays_ticked = fields(form)["target"].get("max_values", 1) > 1 and chosen(form, "target")
    reply = await submit(armed.sam, form, target="Guard 1, Guard 2" if stays_ticked else "Guard 2")
    assert not refused(reply), reply


async def test_the_heal_form_works_with_another_patient_picked(armed):
    await armed.gm("damage", target="Doc", amount="22")
    await armed.gm("damage", target="Falke", amount="5")
    reply = await submit(armed.sam, await armed.sam.tap(armed.turn, "Heal"), target="Falke")
    assert not refused(reply), reply


async def test_the_form_works_with_a_remembered_mode_and_few_rounds(armed):
    for mode in ("Auto", "Suppress"):
        await armed.gm("weapon resupply", target="Falke")
        await armed.gm("gm set", target="Guard 1", hp=20)
        form = await armed.sam.tap(armed.turn, "Attack")
        label = next(one for one in offered(form, "mode") if mode.lower() in one.lower())
        await submit(armed.sam, form, mode=label.split(", ")[0], weapon="M4")
        assert not refused(reply := await shoot(armed.sam, armed.turn)), (mode, reply)
