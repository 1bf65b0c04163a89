import io
import subprocess
import sys
import warnings

import pytest
from PIL import Image

from bot import chart
from tests.reading import says
from tests.simulator.helpers import served_during


async def test_the_recap_counts_what_stands_and_is_posted_at_the_end(squad):
    assert (await squad.sam("recap")).refuses("no fight")
    await squad.gm("damage", target="Falke", amount="4")
    await squad.fight("Guard 1", "Falke", "Doc")
    await squad.gm("fight next")
    await squad.gm("damage", target="Doc", amount="9")
    await squad.gm("undo")
    await squad.gm("damage", target="Falke, Guard 1", amount="30")
    squad.roll(3)
    await squad.gm("fight next")
    await squad.gm("fight next")
    await squad.gm("heal", target="Falke", amount="12")
    await squad.gm("fight end")
    posted = squad.last
    await squad.gm("damage", target="Doc", amount="1")
    for card in (posted, await squad.ana("recap")):
        assert "Falke took 30, healed 12, 1 save" in card and "Doc took 0" in card and "Guard" not in card
        assert "Closest call: Falke, at 0/34 with 1 failure in round 1" in card
        assert "Falke starts at 30 of 34, is lowest at 0 and ends at 12" in card.message.attachments[0].description
        image = Image.open(io.BytesIO(card.file)).convert("RGBA")
        assert image.width == 800 and image.getextrema()[3] == (255, 255)


async def test_any_name_is_drawn_as_plain_text_or_left_to_its_number(game):
    names = ["$x^$", "Zoë", "龍", "\U000f0001"]
    for name in names:
        await game.sam("create adventurer", name=name, hp=9)
    await game.fight(*names)
    await game.gm("damage", target="Zoë", amount="9")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        card = await game.sam("recap")
    assert card.file.startswith(b"\x89PNG") and all(name in card for name in names) and "died in round 1" in card


async def test_the_journal_serves_others_while_a_chart_is_drawn(squad, monkeypatch):
    served = served_during(squad, monkeypatch, chart, "draw")
    await squad.fight("Falke")
    await squad.sam("recap")
    await squad.gm("fight end")
    assert served == [5, 5]


def test_matplotlib_is_not_loaded_until_a_chart_is_drawn():
    assert (
        subprocess.run([sys.executable, "-c", "import bot.cli, sys; sys.exit('matplotlib' in sys.modules)"]).returncode
        == 0
    )


async def test_a_recap_before_round_1_uses_the_newest_name(squad):
    await squad.fight("Doc")
    await squad.gm("damage", target="Doc", amount="10")
    await squad.gm("character edit", target="Doc", name="Medic")
    card = await squad.sam("recap")
    assert "Recap: before round 1" in card and "Closest call: Medic, at 12/22." in card


async def test_the_recap_counts_a_drained_maximum_as_harm(party):
    await party.gm("create monster", kind="Wraith")
    await party.fight("Wraith", "Tor")
    await party.gm("fight next")
    party.roll(19, 4, 4, 3, 3)
    await party.gm("attack", by="Wraith", target="Tor")
    await party.gm("fight end")
    recap = party.last
    assert says(recap, "took 17", "Closest call: Tor, at 11/28")


@pytest.fixture
async def turn(squad):
    await squad.fight("Falke", "Doc", "Guard 1")
    return await squad.gm("fight next")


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


async def test_a_chart_replaces_its_own_deferral(squad):
    await squad.fight("Falke")
    await squad.gm("fight next")
    await squad.gm("damage", target="Falke", amount="4")
    before = len(squad.env.http_requests)
    recap = await squad.sam("recap")
    assert recap.file.startswith(b"\x89PNG") and not recap.private
    assert [request.method for request in squad.env.http_requests[before:] if "/webhooks/" in request.path] == ["PATCH"]
