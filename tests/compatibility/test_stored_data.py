"""What users stored with a release opens whole in today's code."""

from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from tests.compatibility.copies import must_use_copy
from tests.compatibility.exchanges import differences, send
from tests.compatibility.storing import SERVICES
from tests.compatibility.upgrading import upgraded
from tests.support.api import ok
from tests.support.logins import log_in
from tests.support.releases import RELEASES
from tests.support.tenants import ACME, Tenant
from tests.support.waiting import eventually

SOURCES = [(release, source) for release in RELEASES for source in ("history", "copy")]


@pytest.fixture(scope="module", params=SOURCES, ids="-".join)
def upgrade(request, tmp_path_factory):
    release, source = request.param
    if source == "history" and must_use_copy(release):
        pytest.skip(f"{release} is not in this clone's history")
    with upgraded(release, tmp_path_factory.mktemp("upgrade"), from_copy=source == "copy") as running:
        yield running


@pytest.fixture(params=SERVICES)
def reopened(request, upgrade):
    return upgrade.services[request.param]


def changes(reopened, topic):
    return [
        f"{request['method']} {request['path']} {request.get('query', '')}: {difference}"
        for request, old, new in reopened.answers[topic]
        for difference in differences(old, new)
    ]


def types_of_events(game):
    return [event["type"] for version in game.events() for event in version["events"]]


def test_each_credential_sees_the_game_that_it_saw(reopened):
    assert changes(reopened, "views") == []


def test_dead_tokens_and_strangers_are_still_refused(reopened):
    assert changes(reopened, "tokens") == []


def test_tickets_open_their_streams(reopened):
    assert changes(reopened, "tickets") == []


def test_a_retry_gets_its_first_answer(reopened):
    assert changes(reopened, "retries") == []


def test_an_etag_is_still_current(reopened):
    assert changes(reopened, "etags") == []


def test_events_and_their_cursors_give_the_same_pages(reopened):
    assert changes(reopened, "events") == []


def test_lists_and_their_cursors_give_the_same_pages(reopened):
    assert changes(reopened, "lists") == []


def test_the_feed_and_its_cursors_give_the_same_pages(upgrade):
    assert changes(upgrade.services["keyed"], "feed") == []


def test_a_stream_resumes_from_its_last_event_id(reopened):
    assert changes(reopened, "streams") == []


def test_records_are_identical(reopened):
    _, old, new = zip(*reopened.answers["records"], strict=True)
    assert new == old


def test_a_waiting_game_fills_and_starts(reopened):
    game = reopened.games["waiting"]
    assert game.join("Edsger")["game"]["status"] == "active"
    assert game.step()["events"][0]["type"] == "card_played"


def test_a_game_with_a_clock_goes_on(reopened):
    game = reopened.games["clocked"]
    deadline = game.view()["turn"]["deadline"]
    assert game.step()["game"]["turn"]["deadline"] > deadline


def test_a_game_with_bots_is_played_to_a_record_that_verifies(reopened):
    game = reopened.games["with_bots"]
    view = game.view(0)
    while view["status"] == "active":
        view = ok(game.move(0, view["you"]["legal_moves"][0], wait=10))["game"]
    assert view["status"] == "finished"
    key = Tenant(game.api, "due").key if "api_keys" in game.api.settings else None
    ok(game.api.post("/v1/records", ok(game.api.get(f"{game.path}/record")), key), 201)


def test_the_second_player_takes_up_a_rematch(reopened):
    over, rematch = reopened.games["over"], reopened.games["rematch"]
    view = ok(over.api.post(f"{over.path}/rematch", None, over.tokens[1]), 201)["game"]
    assert (view["id"], view["status"]) == (rematch.id, "active")


def test_a_turn_that_ran_out_meanwhile_times_out(reopened):
    eventually(lambda: "turn_timed_out" in types_of_events(reopened.games["out_of_time"]))


def test_a_bot_that_was_on_turn_moves(reopened):
    eventually(lambda: "card_played" in types_of_events(reopened.games["bot_on_turn"]))


def test_the_last_feed_cursor_leads_to_new_play(upgrade):
    keyed = upgrade.services["keyed"]
    _, last_page, _ = keyed.answers["feed"][-1]
    game = keyed.games["private"]
    version = game.step()["version"]
    news = Tenant(keyed.service, "acme").whole_feed(cursor=last_page["body"]["next"])
    assert [event["data"]["version"] for event in news if event["subject"] == game.id] == [version]


def test_webhooks_are_still_listed(upgrade):
    listed = Tenant(upgrade.services["keyed"].service, "hooked").webhooks()
    for old, new in zip(upgrade.webhooks["listed"], listed, strict=True):
        # One that asked for everything may list the event types of later releases too.
        known = [name for name in new["events"] if name in old["events"]]
        assert list(differences(old, new | {"events": known})) == []


@pytest.mark.parametrize("name", ["everything", "endings"])
def test_a_webhook_goes_on_where_it_stopped_and_signs_with_its_secret(upgrade, name):
    undelivered, signer = upgrade.webhooks["undelivered"][name], Webhook(upgrade.webhooks["secrets"][name])
    upgrade.receiver.wait_for(sum(map(len, upgrade.webhooks["undelivered"].values())))
    posts = [post for post in upgrade.receiver.deliveries if post.path.endswith(name)]
    assert list(differences(undelivered, [post.event for post in posts])) == []
    for post in posts:
        # Not `verify`, which holds the timestamp against this machine's clock.
        at = datetime.fromtimestamp(int(post.headers["webhook-timestamp"]), UTC)
        signature = signer.sign(post.headers["webhook-id"], at, post.body.decode())
        assert signature in post.headers["webhook-signature"].split()


def test_stored_games_belong_to_the_person_of_their_external_id(upgrade):
    keyed = upgrade.services["keyed"]
    service, game = keyed.service, keyed.games["private"]
    theirs = [row["id"] for row in service.pages("/v1/games", ACME, external_id="user-Grace")]
    [person] = eventually(lambda: service.pages("/v1/people", ACME, external_id="user-Grace"))
    grace = log_in(service, ACME, external_id="user-Grace")
    assert (person["id"], person["name"]) == (grace.person, "Grace")
    eventually(lambda: grace.game_ids() == theirs)
    assert game.id in theirs and grace.view(game) == game.view(1)
    while game.view()["turn"]["seat"] != 1:
        game.step()
    assert game.id in grace.game_ids(my_turn=True)
    grace.play(game)
    for request, old, _ in keyed.answers["records"]:
        assert send(service, request) == old


def test_stored_events_and_rows_name_the_person(upgrade):
    keyed = upgrade.services["keyed"]
    game, ada = keyed.games["finished"], log_in(keyed.service, ACME, external_id="user-Ada")
    joined = next(event for event in game.events()[0]["events"] if event["type"] == "player_joined")
    assert joined["person"] == game.view()["players"][0]["person"] == ada.person

    def person_in_row():
        rows = keyed.service.pages("/v1/games", ada.token, status="finished")
        return next((row["players"][0]["person"] for row in rows if row["id"] == game.id), None)

    assert eventually(person_in_row) == ada.person
