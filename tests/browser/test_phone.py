"""Two rounds of the demo's fight on a phone, with no typing and no scrolling."""

import os
import re
from pathlib import Path

import pytest

from tests.browser.demo import CHROMIUM, demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
GM = "Kit (GM)"
PLAYERS = {"Brick": "Lee", "Falke": "Sam", "Doc": "Ana", "Wren": "Max"}
MOST_TAPS = 50
AT_ITS_CENTRE = """control => {
    const box = control.getBoundingClientRect();
    const found = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return [box.x + box.width / 2, box.y + box.height / 2, control.contains(found)];
}"""


class Thumb:
    """It touches only what is on the screen, and counts each touch."""

    def __init__(self, table):
        self.table, self.page, self.taps = table, table.page, 0
        self.person = None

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
        x, y, in_view = control.evaluate(AT_ITS_CENTRE)
        assert in_view, f"tap {self.taps + 1}, {control.inner_text()}, is off the screen"
        self.page.mouse.click(x, y)
        self.taps += 1
        self.table.wait_until_still()

    def attack(self):
        if self.button("Again").count():
            self.touch(self.button("Again"))
        else:
            self.touch(self.button("Attack"))
            self.touch(self.page.locator("#modal-root").get_by_role("button", name="Submit"))
        assert re.search("hits|misses|attack", self.newest.inner_text())

    def play_turn(self, name):
        player = PLAYERS.get(name, GM)
        self.become(player)
        if self.button("GM view").count():
            self.touch(self.button("GM view"))
        if self.button("Roll death save").count():
            self.touch(self.button("Roll death save"))
        elif self.button("Attack").count():
            self.attack()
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
        assert len(played) == 12 and thumb.taps <= MOST_TAPS
