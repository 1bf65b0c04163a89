import random


async def test_repeating_undo_goes_further_back_in_this_channel_only(squad):
    elsewhere = squad.guild.create_text_channel("other")
    for amount in "12":
        await squad.gm("damage", target="Falke", amount=amount)
    await squad.gm("damage", channel=elsewhere, target="Doc", amount="4")
    assert "33/34" in await squad.gm("undo")
    await squad.gm("undo")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (34, 18)


async def test_a_later_change_to_the_sheet_blocks_it_and_is_named(squad):
    first = await squad.gm("damage", target="Falke", amount="5")
    await squad.gm("damage", target="Falke", amount="3")
    last = await squad.gm("heal", target="Falke", amount="3")
    answer = await squad.gm("undo", entry=first.number)
    assert answer.refuses(f"#{last.number} changed Falke") and "/gm set" in answer
    deleted = await squad.gm("character delete", target="Falke")
    assert (await squad.gm("undo", entry=last.number)).refuses(f"#{deleted.number} changed Falke")


async def test_what_a_player_may_take_back(squad):
    typed = await squad.sam("damage", target="Doc", amount="3")
    assert (await squad.ana("undo", entry=typed.number)).refuses("someone else's")
    assert "Withdrawn" in await squad.sam("undo") and "withdrawn by Sam" in typed
    squad.roll(1)
    rolled = await squad.sam("damage", target="Doc", amount="1d4")
    assert (await squad.sam("undo")).refuses("free reroll")
    await squad.gm.react(rolled)
    assert (await squad.sam.tap(rolled, "Undo")).refuses("a GM confirmed")


async def test_a_hidden_die_does_not_stop_a_typed_roll_being_withdrawn(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    squad.roll(2)
    await squad.ana("stabilize", target="Falke", roll=14)
    assert "Withdrawn" in await squad.ana("undo")


async def test_cancelling_a_bad_roll_by_another_action_is_no_way_to_a_reroll(squad):
    await squad.gm("gm settings", confirm="key")
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    await squad.gm("fight start")
    squad.roll(3)
    save = await squad.sam("deathsave")
    assert (await squad.sam("fight join", initiative=5)).refuses(f"settled #{save.number}")
    assert "Waiting" in await squad.ana("heal", target="Falke", amount="1")
    assert "Withdrawn" in await squad.ana("undo") and "Waiting" in save


async def test_a_heal_cannot_be_undone_past_the_turn_start_that_it_spared_a_save(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Falke")
    healed = await squad.gm("heal", target="Falke", amount="4")
    turn = await squad.gm("fight next")
    assert (await squad.gm("undo", entry=healed.number)).refuses(f"Undo #{turn.number} first")


async def test_undo_never_makes_two_of_a_name_or_a_fighter_without_a_sheet(squad):
    deleted = await squad.gm("character delete", target="Doc")
    made = await squad.ana("create operator", name="doc", con=10)
    assert (await squad.gm("undo", entry=deleted.number)).refuses("now named Doc")
    await squad.fight("doc")
    assert (await squad.gm("undo", entry=made.number)).refuses("without a sheet")


async def test_undoing_any_run_of_actions_restores_each_step_exactly(squad):
    chance = squad.dice.otherwise = random.Random(3)
    await squad.sam("create adventurer", name="Bob", hp=6)
    await squad.fight("Falke", "Bob", "Guard 1", "Doc")
    moves = [
        *[("damage", {"amount": amount}) for amount in ("5", "3d8 piercing", "2d6 stun")],
        ("heal", {"amount": "1d6"}),
        ("heal", {"source": "trauma_kit"}),
        ("condition add", {"name": "Pinned", "rounds": 2}),
        ("wound add", {"kind": "roll"}),
        *[(command, {}) for command in ("deathsave", "stabilize", "fight join", "fight remove", "rest short")],
        *[("fight next", None)] * 5,
    ]

    def state():
        return squad.query("SELECT * FROM characters"), squad.query("SELECT * FROM fights")

    states = []
    while len(states) < 60:
        before, (command, options) = state(), chance.choice(moves)
        target = {} if options is None else {"target": chance.choice(["Falke", "Bob", "Guard 1", "Doc"]), **options}
        if (await squad.gm(command, **target)).message.embeds:
            states.append(before)
    for before in reversed(states):
        assert "Undone" in await squad.gm("undo")
        assert state() == before
