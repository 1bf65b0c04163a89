"""Nothing crosses from one campaign to another."""

import json

import pytest

from rules.core import limits
from tests.reading import refused, says, shows


@pytest.fixture
async def two(squad):
    """Beside the squad, Lee runs Dust in #east, with Sam's Bob (12 HP), Ana's Mira and a Wolf."""
    squad.lee = squad.member("Lee", roles=[squad.guild.create_role("DM")])
    squad.east = east = squad.guild.create_text_channel("east")
    await squad.env.settle()
    await squad.lee("campaign create", channel=east, name="Dust")
    await squad.sam("create adventurer", channel=east, name="Bob", hp=12)
    await squad.ana("create adventurer", channel=east, name="Mira", hp=10)
    await squad.lee("create creature", channel=east, name="Wolf", role="common")
    return squad


def names_any(seen, *names):
    return any(name in repr(seen) for name in names)


async def test_names_parties_suggestions_refusals_and_logs_stay_at_home(two):
    east = two.east
    await two.gm("damage", target="Falke", amount="4")
    await two.lee("damage", channel=east, target="Bob", amount="2")
    seen = [await two.lee("rest long", channel=east, target="party"), await two.lee("fight start", channel=east)]
    seen.append(await two.lee("fight join", channel=east, target="party", initiative=3))
    assert two.hp("Falke") == 30 and says(seen[-1], "Bob", "Mira")
    assert (await two.gm("fight next")).refuses("The GM opens one")
    two.channel, main = east, two.channel
    for person in (two.sam, two.lee):
        seen += [await person(command) for command in ("log", "catchup", "squad", "recap", "sheet")]
        seen += [await person("sheet", target=typed) for typed in ("Falk", "Gua", "zzz", f"<@{two.ana.id}>")]
        seen += [await person.suggest(command, "target") for command in ("damage", "sheet", "character use")]
    assert not names_any([seen, [getattr(one, "followups", ()) for one in seen]], "Falke", "Doc", "Guard")
    assert "Bob" in await two.sam("sheet") and "Falke" in await two.sam("sheet", channel=main)
    assert "Falke" in await two.ana("create adventurer", name="Falke", hp=5)
    assert "30/34" in await two.ana("sheet", channel=main, target="Falke")


async def test_another_campaigns_entry_number_is_like_one_that_was_never_used(two):
    board = await two.fight("Falke")
    hit = await two.gm("damage", target="Falke", amount="4")
    secret = await two.gm("create hostile", name="Sniper", hp=9, hidden=True)
    for command, option, number in [
        ("undo", "entry", hit.number),
        ("undo", "entry", secret.number),
        ("fix", "entry", hit.number),
        ("recap", "fight", board.number),
    ]:
        real, unused = [await two.lee(command, channel=two.east, **{option: n}) for n in (number, 999)]
        assert refused(real) and real.text.replace(f"#{number}", "#999") == unused.text
    assert "Wolf" in await two.lee("undo", channel=two.east)
    assert two.hp("Falke") == 30 and "Sniper" in two.sheets()


async def test_an_old_button_belongs_to_its_cards_campaign_after_the_channel_has_changed(two):
    east = two.east
    await two.lee("create adventurer", channel=east, name="Falke", hp=20)
    hit = await two.gm("damage", target="Falke", amount="4")
    erase = await two.gm("gm erase")
    for _ in range(8):
        await two.sam("roll", dice="1")
    page = await two.sam("log")
    await two.lee("campaign use", name="Dust")
    await two.restart()
    assert "20/20" in await two.sam("sheet", target="Falke")
    older = await two.sam.tap(page, "Older")
    assert "Falke joins the party at level 3" in older and "Bob" not in older
    assert "Undone" in await two.gm.tap(hit, "Undo")
    assert refused(await two.gm.tap(erase, "Erase everything"))
    own = await two.lee("damage", target="Falke", amount="3")
    await two.lee("campaign leave")
    assert "34/34" in await two.sam("sheet")
    assert (await two.gm.tap(own, "Undo")).refuses("Only a GM of Dust")
    await two.lee.tap(own, "Undo")
    assert "20/20" in await two.sam("sheet", channel=east, target="Falke")


async def test_an_old_turn_card_cannot_touch_the_next_campaigns_fight_in_its_channel(two):
    await two.fight("Falke")
    turn = await two.gm("fight next")
    await two.gm("fight end")
    await two.lee("campaign use", name="Dust")
    board = await two.lee("fight start")
    await two.lee("fight join", target="party", initiative=3)
    await two.lee("fight next")
    before = board.text
    assert refused(await two.gm.tap(turn, "End turn")) and board.text == before
    assert (await two.gm.tap(board, "GM view")).refuses("Only a GM of Dust")


async def test_a_fight_cannot_be_brought_back_into_a_channel_that_has_changed_campaign(two):
    await two.fight("Falke")
    ended = await two.gm("fight end")
    await two.lee("campaign use", name="Dust")
    board = await two.lee("fight start")
    assert refused(await two.gm.tap(ended, "Undo"))
    await two.lee("fight join", target="Bob", initiative=3)
    assert "Bob" in board and "Falke" not in board


async def test_only_the_campaigns_own_gm_sees_or_settles_its_waiting_rolls_even_over_a_restart(two):
    roll = await two.sam("damage", channel=two.east, target="Mira", amount="2")
    assert "Nothing is waiting" in await two.gm("gm inbox") and "Nothing is waiting" in await two.lee("gm inbox")
    await two.gm.react(roll)
    await two.restart()
    assert two.hp("Mira") == 10
    await two.lee.tap(await two.lee("gm inbox", channel=two.east), f"Confirm #{roll.number}")
    assert two.hp("Mira") == 8
    await two.lee.react(await two.sam("damage", channel=two.east, target="Mira", amount="1"))
    assert two.hp("Mira") == 7


async def test_each_campaign_has_its_own_settings_clock_and_absences(two):
    east = two.east
    await two.gm("gm settings", turn_hours=10, confirm="off")
    await two.lee("gm settings", channel=east, turn_hours=2)
    main = await two.fight("Falke", "Doc")
    await two.gm("fight next")
    dust = await two.lee("fight start", channel=east)
    for name, place in (("Bob", 9), ("Mira", 5)):
        await two.lee("fight join", channel=east, target=name, initiative=place)
    await two.lee("fight next", channel=east)
    await two.ana("away", days=3)
    await two.restart()
    await two.hours(2)
    assert "Round 1: Mira's turn" in dust and "Round 1: Falke's turn" in main
    assert not names_any(two.posts(), "Bob", "Mira") and not names_any(two.posts(east), "Falke", "Doc")
    assert "Waiting" in await two.sam("damage", channel=east, target="Mira", amount="2")
    assert "Waiting" not in await two.sam("damage", target="Doc", amount="2")


async def test_libraries_exports_limits_and_erasing_stop_at_the_campaign(two, monkeypatch):
    east = two.east
    await two.gm("encounter save", name="Gate", target="Guard 1-3")
    assert (await two.lee("encounter load", channel=east, name="Gate")).refuses("Save one")
    await two.lee("encounter save", channel=east, name="Den", target="Wolf")
    assert list(await two.lee.suggest("encounter load", "name")) == ["Gate"]
    file = (await two.lee("gm export", channel=east)).file
    assert [one["name"] for one in json.loads(file)["characters"]] == ["Bob", "Mira"]
    assert b"Den" in file and not names_any(file, "Gate", "Guard", "Falke")
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    assert "Wolf" in await two.lee("encounter load", channel=east, name="Den")
    board = await two.fight("Falke")
    roll = await two.sam("damage", target="Doc", amount="2")
    question = await two.lee("gm erase", channel=east)
    assert says(question, "campaign") and shows(question, 3)
    await two.lee.tap(question, "Erase everything")
    await two.gm.react(roll)
    assert set(two.sheets()) == {"Falke", "Doc"} and two.hp("Doc") == 20 and board.buttons
    assert "Gate" in await two.gm("encounter list") and "Falke" in await two.gm("log")
    assert "None yet" in await two.lee("encounter list", channel=east)
    await two.sam("create adventurer", channel=east, name="Rex", hp=5)
    await two.gm.tap(await two.gm("gm erase"), "Erase everything")
    assert set(two.sheets()) == {"Rex"} and "Rex" in await two.lee("log", channel=east)


async def test_forgetting_covers_every_campaign(two):
    await two.lee("campaign gm", channel=two.east, member=two.sam.actor)
    await two.sam("damage", channel=two.east, target="Mira", amount="1")
    question = await two.sam("forget")
    assert says(question, "Falke", "every other campaign")
    assert "2 characters deleted" in await two.sam.tap(question, "Forget me")
    assert {"Falke", "Bob"}.isdisjoint(two.sheets()) and "Mira" in two.sheets()
    for seen in (await two.gm("log"), await two.lee("log", channel=two.east), await two.ana("campaign list")):
        assert "Sam" not in seen and str(two.sam.id) not in seen


async def test_importing_another_campaigns_export_makes_none_of_its_gms_a_gm_here(two):
    await two.gm("gm settings", role=two.guild.roles["GM"])
    assert "Imported" in await two.lee("gm import", channel=two.east, file=("a.json", (await two.gm("gm export")).file))
    assert "10/10" not in await two.gm("sheet", channel=two.east, target="Wolf")
