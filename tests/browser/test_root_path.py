from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.games import dealt, finished
from tests.support.api import Api, ok
from tests.support.prefix_proxy import prefix_proxy
from tests.support.service_process import Service

PREFIX = "/games/99"


@pytest.fixture(scope="module")
def proxy(service, tmp_path_factory):
    settings = {"redis_url": service.settings["redis_url"], "root_path": f"{PREFIX}/"}
    with (
        Service(tmp_path_factory.mktemp("prefixed"), **settings) as behind,
        prefix_proxy(behind.settings["port"], PREFIX) as origin,
        closing(Api(origin)) as api,
    ):
        yield api


def test_each_location_leads_through_the_proxy(service, proxy):
    over = finished(service)
    answers = [
        proxy.post(f"{PREFIX}/v1/games"),
        proxy.post(f"{PREFIX}/v1/records", ok(service.get(f"{over.path}/record"))),
        proxy.post(f"{PREFIX}{over.path}/rematch", None, over.tokens[0]),
    ]
    for answer in answers:
        assert ok(proxy.get(answer.headers["Location"]))["id"] == ok(answer, 201)["game"]["id"]


@pytest.mark.parametrize("address", [PREFIX, f"{PREFIX}/"])
def test_the_card_table_plays_under_the_prefix(service, proxy, new_visitor, address):
    ada, game = new_visitor(proxy), dealt(service, "classic", "6S 7S 8S", total=10)
    # This proxy passes no socket on, so the table plays over plain HTTP.
    ada.foresee("WebSocket handshake", "500")
    ada.page.goto(f"{address}#/game/{game.id}")
    expect(ada.total).to_have_text("10")
    # Nor does one 500 take the table away.
    ada.page.route("**/v1/games/*/events?*", lambda route: route.fulfill(status=500), times=1)
    total = game.step()["game"]["total"]
    expect(ada.total).to_have_text(str(total))
    ada.link("New game").click()
    expect(ada.field("Your name")).to_be_visible()
    assert [url for url in ada.urls if not url.startswith(f"{proxy.url}{PREFIX}")] == []


def test_the_reference_sends_its_requests_under_the_prefix(proxy, new_visitor):
    ada = new_visitor(proxy)
    ada.page.goto(f"{PREFIX}/docs/#/service/get_rules")
    ada.button("Try it out").click()
    with ada.page.expect_response("**/v1/rules") as answered:
        ada.button("Execute").click()
    assert (answered.value.url, answered.value.status) == (f"{proxy.url}{PREFIX}/v1/rules", 200)
