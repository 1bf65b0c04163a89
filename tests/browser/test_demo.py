import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.demo.scenes import SCENES
from tests.browser.demo import CHROMIUM, demo

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")]
GM = "Kit (GM)"
PHONE = {"width": 390, "height": 720}


def tour(table):
    """Gives the entry that it says to fix."""
    guide = table.card("Things to try")
    expect(guide).to_be_in_viewport()
    at_step(table, 1)
    assert "Things to try" in "".join(table.terminal.readline() for _ in range(3))
    return re.search(r"the entry (\d+)", guide.inner_text())[1]


def test_the_whole_tour_works_whatever_the_dice():
    with demo(**PHONE) as table:
        mistake = tour(table)
        table.be("Lee")
        table.tap("Attack")
        table.submit()
        shot = table.card(re.compile("Brick (hits|misses) Guard 1"))
        expect(shot).to_be_in_viewport()
        table.tap("End turn")

        table.be("Sam")
        expect(table.card("Death save for Falke")).to_contain_text("59.5%")
        table.tap("Roll death save")
        expect(table.card("rolled by Sam")).to_contain_text(re.compile(r"d20 \(\d+\)"))
        table.be(GM)
        table.confirm("rolled by Sam")
        expect(table.card("Death save for Falke")).to_contain_text("Closed")
        if "Waiting" in shot.inner_text():
            table.confirm("Brick hits")
            expect(shot).to_contain_text("confirmed by Kit")

        table.be("Max")
        at_step(table, 4)
        table.type("attack", target="Guard 1-3", weapon="Frag")
        expect(table.card("Wren attacks")).to_contain_text("Waiting for the GM")
        table.be(GM)
        table.confirm("Wren attacks")
        expect(table.card("Wren attacks")).to_contain_text("DEX save")

        table.type("fix", entry=mistake, amount="16")
        expect(table.card("Preview")).to_be_in_viewport()
        table.tap("Apply")
        expect(table.card("⚔️")).to_contain_text("Falke 20/34 Yellow")
        table.be("Max")
        at_step(table, 6)
        table.type("feature use", name="Take Cover", target="Falke")
        at_step(table, 7)
        table.be(GM)

        table.say("+13h")
        expect(table.card("still Falke's turn")).to_be_visible()
        table.say("screen")
        expect(table.card("Waiting for you")).to_contain_text("Sniper 14/14")
        table.say("table")
        expect(table.card("still Falke's turn")).to_be_visible()


def at_step(table, number):
    step, last = table.page.locator("#channel-topic"), len(SCENES[table.game].to_try)
    expect(step).to_contain_text(f"Step {number} of {last}" if number <= last else "The tour is over")
    expect(step).to_be_in_viewport(ratio=1)
    assert step.evaluate("step => step.scrollWidth <= step.clientWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        table.wait_until_still()
        table.page.screenshot(path=Path(folder, f"{table.game}-{number}.png"))


def test_the_classic_tour_works_on_a_phone_whatever_the_dice():
    with demo("classic", **PHONE) as table:
        form = table.page.locator("#modal-root")
        table.be("Max")
        at_step(table, 1)
        table.tap("Attack")
        form.get_by_text("Sneak Attack").click()
        table.submit()
        table.tap("End turn")

        table.be("Ana")
        at_step(table, 2)
        table.type("catchup")
        table.messages.get_by_role("button", name=re.compile(r"Mira: Shield \(#")).click()
        table.be(GM)
        at_step(table, 3)
        table.confirm("Mira answers")
        expect(table.card("Mira uses Shield: #")).to_contain_text("6/32")

        table.be("Ana")
        at_step(table, 4)
        table.tap("Cast")
        for words in ("Fireball", "Goblin 1", "Goblin 2", "Goblin 3"):
            form.get_by_text(words).click()
        table.submit()
        table.be(GM)
        table.confirm("Mira casts Fireball")
        table.be("Max")
        at_step(table, 5)
        table.type("feature use", name="Pocket Sand", target="Ogre")
        table.be(GM)
        at_step(table, 6)
        table.type("create monster", kind="Troll")
        at_step(table, 7)
        table.say("side")
        expect(table.page.locator("#channel-name")).to_have_text("side-quest")
        table.type("campaign create", name="Side")
        expect(table.messages.last).to_contain_text("Side")


def test_the_second_games_tour_works_too():
    with demo("wounds", **PHONE) as table:
        mistake = tour(table)
        table.confirm("Tor attacks Wolf 1")
        expect(table.card("Tor hits Wolf 1")).to_contain_text("confirmed by Kit")
        table.tap("Roll for it")
        expect(table.card("Bob has a Lasting Wound")).to_contain_text(re.compile(r"d6 \(\d\)"))
        table.be("Ana")
        at_step(table, 3)
        table.type("treat", target="Bob")
        table.be(GM)
        table.confirm("rolled by Ana")
        table.type("fix", entry=mistake, amount="2")
        table.tap("Apply")
        expect(table.card("⚔️")).to_contain_text("Bob 5/12")
        table.type("fight end")
        table.type("rest long")
        expect(table.card("Long rest")).to_contain_text(re.compile("Bob [67]/12"))
        at_step(table, 6)
