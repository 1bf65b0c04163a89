"""The real `corpsman demo`, driven in Chromium as a person would."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
# So that the browser talks to the demo and to nothing else.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Nobody sees the toolbar, which would be one more page to draw. This list replaces Playwright's own, so it repeats
# what that turns off to keep the browser off the network.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,Translate"
)
# This one replaces Playwright's too. Fewer processes pass fewer messages.
FEATURES_ON = "CDPScreenshotNewSurface,NetworkServiceInProcess2"
LIGHT = ["--disable-gpu", "--in-process-gpu", f"--disable-features={FEATURES_OFF}", f"--enable-features={FEATURES_ON}"]
expect.set_options(timeout=30_000)
# The page makes several date formats for each message each time that it draws, and each is slow to make.
REUSE_DATE_FORMATS = """{
    const made = new Map();
    Intl.DateTimeFormat = new Proxy(Intl.DateTimeFormat, {
        construct(DateTimeFormat, how) {
            const key = JSON.stringify(how);
            if (!made.has(key)) made.set(key, new DateTimeFormat(...how));
            return made.get(key);
        },
    });
}"""
# The page asks for its state after each action. It also polls, but only a word in the chat gives that any news.
POLL_ONLY_IF_ASKED = """{
    const later = setTimeout;
    window.setTimeout = (work, ...how) =>
        later(work.name === "poll" && !window.polling ? () => setTimeout(work, ...how) : work, ...how);
}"""
# The page waits for a pause in the typing before it asks for suggestions. A test fills a box in one go.
SUGGEST_AT_ONCE = """{
    const later = setTimeout;
    window.setTimeout = (work, ms, ...how) => later(work, [200, 250].includes(ms) ? 0 : ms, ...how);
}"""
# Playwright would look at every frame, and so have the browser draw frames in which nothing has changed.
LOOK_EVERY_MS = 40
UNTIL_STILL = """async () => {
    let last, same = 0;
    while (same < 3) {
        await new Promise(resolve => setTimeout(resolve, 40));
        const newest = document.querySelector("#channel-message-list > .channel-message:last-of-type");
        const look = document.body.textContent + JSON.stringify(newest?.getBoundingClientRect());
        same = window.simcordPreview?.ready && look === last ? same + 1 : 0;
        last = look;
    }
}"""


class Demo:
    def __init__(self, page, terminal, game):
        self.page, self.terminal, self.game = page, terminal, game
        self.messages = page.locator("#channel-message-list > .channel-message")

    def _wait_until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=LOOK_EVERY_MS)

    def settle(self):
        self._wait_until("() => window.simcordPreview?.ready")

    def wait_until_still(self):
        """Until the bot has answered, and the page has drawn that and stopped scrolling."""
        self.page.evaluate(UNTIL_STILL)

    def be(self, name):
        id_ = self.page.locator("#viewer-picker option", has_text=name).get_attribute("value")
        self.page.select_option("#viewer-picker", id_)
        self._wait_until("id => window.simcordPreview.viewerId === id", id_)
        self.settle()

    def card(self, words):
        return self.messages.filter(has_text=words).last

    def begin(self, command, /, **options):
        page = self.page
        page.fill("#channel-composer-input", f"/{command}")
        page.locator(".command-entry", has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            box = page.locator(f"input[data-option={name}]")
            if not box.count():
                page.click(".command-ghost")
                page.click(f".command-suggestion[data-value={name}]")
            box.fill(str(value))
            # Suggestions come after a pause, and would replace the list of options.
            self._wait_until("() => window.simcordPreview.commandPicker.autocomplete.state !== 'loading'")
            self.settle()

    def type(self, command, /, **options):
        self.begin(command, **options)
        self.page.click("#send-message")
        expect(self.page.locator(".command-chip")).to_have_count(0, timeout=60_000)
        self.settle()

    def tap(self, label, on=""):
        cards = self.messages.filter(has_text=on) if on else self.messages
        cards.get_by_role("button", name=label, exact=True).last.click()
        self.settle()

    def submit(self):
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        expect(self.page.locator("#modal-root").get_by_role("button", name="Submit")).to_have_count(0)
        self.settle()

    def say(self, words):
        self.page.evaluate("window.polling = true")
        self.page.fill("#channel-composer-input", words)
        self.page.click("#send-message")
        self.settle()

    def confirm(self, words):
        self.card(words).locator("button.reaction-chip").first.click()
        self.settle()


@contextmanager
def demo(game="triage", width=1000, height=1200, seed=None):
    command = [sys.executable, "-m", "tests.browser.launch", "demo", "--rules", game, "--no-browser"]
    if seed is not None:
        command += ["--seed", str(seed)]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "TMPDIR": scratch}) as process,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *LIGHT])
            page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
            page.add_init_script(REUSE_DATE_FORMATS + POLL_ONLY_IF_ASKED + SUGGEST_AT_ONCE)
            page.goto(process.stdout.readline().split()[-1])
            table = Demo(page, process.stdout, game)
            table.settle()
            yield table
        finally:
            # Not Ctrl+C, which a shell's background jobs ignore.
            process.kill()
