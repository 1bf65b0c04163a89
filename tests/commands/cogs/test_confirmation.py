async def test_a_players_roll_waits_and_only_a_gm_applies_it_once(squad):
    squad.roll(6, 6)
    card = await squad.ana("damage", target="Falke", amount="2d6")
    assert card.reactions == ["✅", "❌"] and "Would be" in card and "22/34" in card and card.colour == 0xF1C40F
    await squad.sam.react(card)
    assert squad.hp("Falke") == 34
    await squad.restart()
    await squad.gm.react(card)
    await squad.member("Co", roles=[squad.guild.roles["GM"]]).react(card)
    await squad.gm.react(card, "❌")
    assert squad.hp("Falke") == 22 and "rolled by Ana · confirmed by Kit" in card and "Waiting" not in card


async def test_a_rejected_roll_changes_nothing(squad):
    card = await squad.ana("damage", target="Falke", amount="5")
    await squad.gm.react(card, "❌")
    await squad.gm.react(card)
    assert squad.hp("Falke") == 34 and "rejected by Kit" in card


async def test_the_inbox_pages_confirms_and_rejects(squad):
    cards = [await squad.ana("damage", target="Falke", amount=str(n)) for n in range(1, 6)]
    inbox = await squad.gm("gm inbox")
    await squad.gm.tap(inbox, "Later")
    await squad.gm.tap(inbox, f"Confirm #{cards[4].number}")
    await squad.gm.tap(inbox, f"Reject #{cards[0].number}")
    assert squad.hp("Falke") == 29 and "3 waiting" in inbox
    assert "confirmed by Kit" in cards[4] and "rejected by Kit" in cards[0]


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
