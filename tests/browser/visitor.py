"""A person at the card table, in a real Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

_PATIENCE_MS = 30_000
_PROGRAMS = "chromium", "chromium-browser", "google-chrome"
_STAY_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_KEEP_PASS = "async (pass) => (await import('./web/passes.js')).keepPass(pass)"


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert program, f"None of {_PROGRAMS} is on PATH. `make test` installs one."
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_STAY_OFFLINE)
        yield browser
        browser.close()


class Visitor:
    """Finds things as a screen reader would, by role and label, and notes all that goes wrong."""

    def __init__(self, browser, origin, screen):
        self.origin, self.urls, self._errors, self._foreseen = origin, [], [], []
        self.context = browser.new_context(base_url=origin, reduced_motion="reduce", **screen)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.context.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        self.context.on("weberror", lambda raised: self._errors.append(raised.error.stack))
        self.context.on("request", lambda request: self.urls.append(request.url))
        self.new_tab()

    def new_tab(self):
        self.page = page = self.context.new_page()
        page.on("framenavigated", lambda frame: self.urls.append(frame.url))
        self.total = page.get_by_role("group", name="Total", exact=True).get_by_role("strong")
        self.hand = page.get_by_role("group", name="Your hand")
        self.playable = self.hand.get_by_role("button", disabled=False)
        self.table = page.get_by_role("region", name="Table", exact=True)
        self.result = page.get_by_role("region", name="Result")
        self.log = page.get_by_role("log")
        self.alert = page.get_by_role("alert")

    def foresee(self, *causes):
        """Chromium itself logs each request that fails. These causes are the test's own doing."""
        self._foreseen += causes

    def faults(self):
        def is_foreseen(error):
            return error.startswith("Failed to load resource") and any(c in error for c in self._foreseen)

        own = f"{self.origin}/", "data:", "blob:", "about:"
        strays = [f"Left the service for {url}" for url in self.urls if not url.startswith(own)]
        return [error for error in self._errors if not is_foreseen(error)] + strays

    def sit(self, game, seat=0):
        """Takes a seat in a game that was made through the API, as its host."""
        player = game.view()["players"][seat]
        tokens = {"token": game.tokens[seat], "hostToken": game.host, "inviteToken": game.invite}
        if not self.page.url.startswith(self.origin):
            self.page.goto("/")
        self.page.evaluate(
            _KEEP_PASS, {"gameId": game.id, "playerId": player["id"], "name": player["name"], **tokens}
        )
        self.page.goto(f"/#/game/{game.id}")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def field(self, label):
        return self.page.get_by_label(label)

    def card(self, name):
        return self.hand.get_by_role("button", name=name)

    def announce(self, total):
        self.field("New total?").fill(str(total))
        self.button("Announce").click()

    def say(self, text):
        self.field("Say something").fill(text)
        self.button("Say").click()
