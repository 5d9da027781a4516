"""The JavaScript client, in pages of another origin than the service's."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.client.guide import example
from tests.support.api import ok
from tests.support.logins import ME, guest
from tests.support.prefix_proxy import prefix_proxy
from tests.support.service_process import Service

PREFIX = "/games/99"
FOLLOW = """async ([module, token, ids]) => {
  const client = new (await import(module)).Client(undefined, { token });
  window.seen = {};
  window.held = new Set();
  const { fetch } = window;
  window.fetch = (url, request) => {
    if (url.searchParams.has("wait")) held.add(url);
    return fetch(url, request).finally(() => held.delete(url));
  };
  ids.forEach(async (id) => {
    for await (const { version } of client.follow(id)) seen[id] = version;
  });
}"""


@pytest.fixture(scope="module")
def open_to_all(service, tmp_path_factory):
    settings = {"redis_url": service.settings["redis_url"], "cors_origins": "*", "root_path": PREFIX}
    with Service(tmp_path_factory.mktemp("cors"), **settings) as running:
        yield running


@pytest.fixture
def site(browser, tmp_path):
    """A browser profile at an origin that serves `tmp_path`."""
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        with browser.new_context(base_url=f"http://127.0.0.1:{server.server_port}") as context:
            yield context
        server.shutdown()


def test_any_origin_may_import_it_whatever_the_settings(service):
    answer = service.get("/client.js")
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert answer.headers["Content-Type"].startswith("text/javascript")


def test_the_guides_page_plays_a_whole_game_through_a_cut(site, open_to_all, tmp_path):
    moves, sockets = [], []

    def relay(near):
        def send(text):
            far.send(text)
            moves.extend([text] * ('"type":"move"' in text))
            if len(moves) == len(sockets) == 1:
                near.close()

        sockets.append(far := near.connect_to_server())
        near.on_message(send)

    (tmp_path / "index.html").write_text(example("html", open_to_all.url))
    site.route_web_socket("**/v1/socket", relay)
    page = site.new_page()
    page.goto("/")
    expect(page.locator("#table")).to_have_text(re.compile("(Ada|Greedy bot) wins"))
    expect(page.locator("#state")).to_have_text("online")
    assert len(sockets) > 1


@pytest.mark.parametrize(("tabs", "most_held"), [(1, 2), (2, 0)])
def test_twelve_games_are_followed_under_a_root_path_with_no_socket(site, open_to_all, tabs, most_held):
    ada = guest(open_to_all)
    games = [ada.create(players=[ME, {"name": "Bo"}]) for _ in range(12)]
    pages = [site.new_page() for _ in range(tabs)]
    with prefix_proxy(open_to_all.settings["port"], PREFIX) as proxy:
        for at, page in enumerate(pages):
            page.goto("/")
            page.evaluate(
                FOLLOW, [f"{proxy}{PREFIX}/client.js", ada.token, [game.id for game in games[at::tabs]]]
            )
            page.wait_for_function(f"Object.keys(seen).length === {12 // tabs}")
        for game in games:
            ok(game.move(1, {"type": "say", "text": "hello"}))
        for page in pages:
            page.wait_for_function(
                f"Object.values(seen).filter((version) => version === 2).length === {12 // tabs}"
            )
        for page in pages:
            page.wait_for_function(f"held.size === {most_held}")
