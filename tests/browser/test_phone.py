"""Two rounds of the demo's fight on a phone, with no typing and no scrolling."""

import os
import re
from pathlib import Path

import pytest

from tests.browser.demo import CHROMIUM, demo

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")]
GM = "Kit (GM)"
PLAYERS = {"Brick": "Lee", "Falke": "Sam", "Doc": "Ana", "Wren": "Max"}
MOST_TAPS = 50
# Each point is just inside an edge, and halfway along it, since a button's corners are round.
WHOLLY_IN_VIEW = """control => {
    const {left, right, top, bottom} = control.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
    return [x, y, points.every(point => control.contains(document.elementFromPoint(...point)))];
}"""


class Thumb:
    """It touches only what is on the screen, and counts each touch."""

    def __init__(self, table):
        self.table, self.page, self.taps = table, table.page, 0
        self.person, self.hidden_turns = None, 0

    @property
    def newest(self):
        return self.table.messages.last

    def button(self, label):
        return self.newest.get_by_role("button", name=re.compile(f"^{label}"))

    def become(self, name):
        if name != self.person:
            self.person = name
            self.table.be(name)
            self.table.wait_until_still()

    def touch(self, control):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{self.taps:02}.png"))
        x, y, in_view = control.evaluate(WHOLLY_IN_VIEW)
        assert in_view, f"tap {self.taps + 1}, {control.inner_text()}, is not wholly on the screen"
        self.page.mouse.click(x, y)
        self.taps += 1
        self.table.wait_until_still()

    def attack(self, whose=""):
        if self.button(f"{whose}Again").count():
            self.touch(self.button(f"{whose}Again"))
        else:
            self.touch(self.button(f"{whose}Attack"))
            self.touch(self.page.locator("#modal-root").get_by_role("button", name="Submit"))
        assert re.search("hits|misses|attack|went by unseen", self.newest.inner_text())

    def play_turn(self, name):
        player = PLAYERS.get(name, GM)
        self.become(player)
        if self.button("GM view").count():
            self.touch(self.button("GM view"))
        if self.button("Roll death save").count():
            self.touch(self.button("Roll death save"))
        elif self.button("Attack").count():
            self.attack()
        if self.button("Sniper: Attack").count():
            # That hidden turn had no card, and the GM is told of it with their next reply.
            self.attack("Sniper: ")
            self.hidden_turns += 1
        if "Waiting for the GM" in self.newest.inner_text():
            self.become(GM)
            self.touch(self.newest.locator("button.reaction-chip").first)
            self.become(player)
        self.touch(self.button("End turn"))


def whose_turn(table):
    turns = re.findall(r"Round (\d+): (.*?)'s turn", table.messages.last.inner_text())
    round_, name = turns[-1]
    return int(round_), name


def test_two_rounds_take_few_taps_and_each_is_in_view():
    with demo(width=390, height=720, seed=os.environ.get("SEED", 1)) as table:
        thumb, played = Thumb(table), []
        # The scene opens on the second turn of round 1, so this goes back to the first.
        table.be(GM)
        table.type("undo")
        while (turn := whose_turn(table))[0] <= 2:
            played.append(turn[1])
            thumb.play_turn(turn[1])
        print(f"{thumb.taps} taps for the turns of {played}")
        assert (len(played), thumb.hidden_turns) == (11, 1) and thumb.taps <= MOST_TAPS


def test_a_dying_operator_who_bleeds_has_the_whole_button_in_view():
    with demo(width=390, height=720, seed=1) as table:
        thumb = Thumb(table)
        table.be(GM)
        table.type("gm set", target="Falke", bleed="bleed")
        table.type("fight next")
        thumb.become("Sam")
        assert "Bleed" in thumb.newest.inner_text()
        thumb.touch(thumb.button("Roll death save"))
        assert "rolled by Sam" in thumb.newest.inner_text()
