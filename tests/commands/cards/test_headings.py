"""What a user typed stays text in a heading."""

from bot.cards import sheet, text
from bot.cards.card import TITLE
from tests.rules.stat_blocks import OLD_LAYOUT
from tests.simulator.helpers import create, paste

MARKED = "||x|| ~~y~~"
ESCAPED = r"\|\|x\|\| \~\~y\~\~"


def headings(card):
    return "\n".join(field.name for field in card.message.embeds[0].fields)


async def test_a_class(game):
    await create(game.sam, "Tor", MARKED, hit_die=8)
    assert f"{ESCAPED} 1 (2024 rules)" in headings(await game.sam("sheet"))


async def test_a_pasted_kind(game):
    card = await paste(game, OLD_LAYOUT.replace("Marsh Warden", "Marsh ~~Warden~~"))
    await game.gm("create monster", kind="Marsh ~~Warden~~", name="Thing")
    for shown in (card, await game.gm("sheet", target="Thing")):
        assert r"Marsh \~\~Warden\~\~: Large fey" in headings(shown)


def test_a_heading_fits_once_it_is_escaped():
    (heading,) = sheet.fitted({"|" * 200: "STR 10"})
    assert heading.startswith(r"\|\|") and text.size(heading) <= TITLE
