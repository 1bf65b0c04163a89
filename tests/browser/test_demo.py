import re

import pytest
from playwright.sync_api import expect

from tests.browser.demo import CHROMIUM, demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
GM = "Kit (GM)"


def test_a_hit_is_typed_and_confirmed_and_a_death_save_is_rolled():
    with demo() as table:
        table.be("Ana")
        table.type("damage", target="Wren", amount="9")
        hit = table.card("Wren takes 9")
        expect(hit).to_contain_text("Waiting for the GM")
        table.be(GM)
        table.confirm("Wren takes 9")
        expect(hit).to_contain_text("confirmed by Kit")
        expect(table.card("⚔️")).to_contain_text("Wren 23/32 Yellow")

        table.be("Sam")
        expect(table.card("Death save for Falke")).to_contain_text("59.5%")
        table.tap("Roll death save")
        expect(table.card("rolled by Sam")).to_contain_text(re.compile(r"d20 \(\d+\)"))
        table.be(GM)
        table.confirm("rolled by Sam")
        expect(table.card("Death save for Falke")).to_contain_text("Closed")


def test_the_second_game_opens_with_a_wound_to_roll():
    with demo("wounds") as table:
        table.tap("Roll for it")
        expect(table.card("Bob has a Lasting Wound")).to_contain_text(re.compile(r"d6 \(\d\)"))
