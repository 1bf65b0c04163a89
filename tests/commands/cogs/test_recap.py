import io
import subprocess
import sys
import warnings

from PIL import Image

from bot import chart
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
