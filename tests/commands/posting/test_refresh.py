from bot.journal.opening import Journal


async def test_one_hit_in_a_fight_reads_the_campaign_once_for_all_the_cards_that_follow(squad, monkeypatch):
    await squad.fight("Falke", "Guard 1")
    turn = await squad.gm("fight next")
    readings, reading = [], Journal.reading
    monkeypatch.setattr(Journal, "reading", lambda *given, **named: readings.append(1) or reading(*given, **named))
    await squad.gm("damage", target="Falke", amount="3")
    assert "31/34" in turn and len(readings) == 1
