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
LIGHT = ["--disable-gpu", f"--disable-features={FEATURES_OFF}"]
expect.set_options(timeout=30_000)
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

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def wait_until_still(self):
        """Until the bot has answered, and the page has drawn that and stopped scrolling."""
        self.page.evaluate(UNTIL_STILL)

    def be(self, name):
        id_ = self.page.locator("#viewer-picker option", has_text=name).get_attribute("value")
        self.page.select_option("#viewer-picker", id_)
        self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=id_)
        self._settle()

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
            page.wait_for_function("() => window.simcordPreview.commandPicker.autocomplete.state !== 'loading'")
            self._settle()

    def type(self, command, /, **options):
        self.begin(command, **options)
        self.page.click("#send-message")
        expect(self.page.locator(".command-chip")).to_have_count(0, timeout=60_000)
        self._settle()

    def tap(self, label, on=""):
        cards = self.messages.filter(has_text=on) if on else self.messages
        cards.get_by_role("button", name=label, exact=True).last.click()
        self._settle()

    def submit(self):
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        expect(self.page.locator("#modal-root").get_by_role("button", name="Submit")).to_have_count(0)
        self._settle()

    def say(self, words):
        self.page.fill("#channel-composer-input", words)
        self.page.click("#send-message")
        self._settle()

    def confirm(self, words):
        self.card(words).locator("button.reaction-chip").first.click()
        self._settle()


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
            url = process.stdout.readline().split()[-1]
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *LIGHT])
            page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
            page.goto(url)
            page.wait_for_function("() => window.simcordPreview?.ready")
            yield Demo(page, process.stdout, game)
        finally:
            # Not Ctrl+C, which a shell's background jobs ignore.
            process.kill()
