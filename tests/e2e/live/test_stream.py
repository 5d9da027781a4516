from itertools import cycle, islice

import pytest

from tests.e2e.live.observing import PROMPTLY, RESIGN, SAY, as_logged, outline, without_pings
from tests.support.api import ok, people, refusal

END = "end", None


@pytest.fixture(scope="module")
def over(service):
    """A finished game of three versions."""
    game = service.create(players=people(2))
    game.step()
    ok(game.move(0, RESIGN))
    return game


def test_streams_side_by_side_each_carry_the_whole_game_as_their_caller_sees_it(service, replica):
    game = service.create(rules={"lives": 1}, players=people(2))
    far = game.on(replica)
    with game.stream(0) as near, far.stream(0) as second, far.stream(1) as rival, far.stream() as hosts:
        game.play_out()
        for seat, messages in ((0, near), (0, second), (1, rival), (None, hosts)):
            snapshot, *updates, end = without_pings(messages)
            assert (snapshot["event"], end["event"]) == ("snapshot", "end")
            assert snapshot["data"] == {"game": game.view(seat, version=1)}
            assert [as_logged(update) for update in updates] == game.events(seat, after=1)
            for update in updates:
                assert update["data"]["game"] == game.view(seat, version=update["data"]["version"])


def test_a_stream_cut_after_every_message_and_resumed_elsewhere_equals_the_log(service, replica, meanwhile):
    game = service.create(rules={"base": "french", "lives": 2}, players=people(2), seed="cut")
    playing, received = meanwhile(game.play_out), []
    for api in cycle((replica, service)):
        with game.on(api).stream(1, after=0, last_id=received[-1]["id"] if received else None) as messages:
            received.append(next(without_pings(messages)))
        if received[-1]["data"]["game"]["status"] == "finished":
            break
    assert len(received) == playing.result()["version"] > 20
    assert [as_logged(update) for update in received] == game.events(1)


def test_the_stream_is_not_cached_or_buffered(service, over):
    headers = service.get(f"{over.path}/stream").headers
    assert (headers["content-type"], headers["cache-control"]) == (
        "text/event-stream; charset=utf-8",
        "no-store",
    )
    assert headers["x-accel-buffering"] == "no"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, [("snapshot", 3)]),
        ({"after": 0}, [("update", 1), ("update", 2), ("update", 3)]),
        ({"after": 2}, [("update", 3)]),
        ({"after": 4}, [("snapshot", 3)]),
    ],
)
def test_after_says_where_to_go_on_from(over, query, expected):
    with over.stream(**query) as messages:
        assert outline(messages) == [*expected, END]


@pytest.mark.parametrize("last_id", ["2", "2-000000000000", "4-000000000000", "0-0", "-1", "9" * 5000 + "-a"])
def test_an_id_that_is_not_in_the_history_gets_a_snapshot(over, last_id):
    with over.stream(last_id=last_id, after=1) as messages:
        assert outline(messages) == [("snapshot", 3), END]


def test_another_games_id_gets_a_snapshot(service, over):
    with service.create().stream() as messages:
        foreign = next(messages)["id"]
    with over.stream(last_id=foreign) as messages:
        assert outline(messages) == [("snapshot", 3), END]


def test_a_bad_after_is_refused(service, over):
    assert refusal(service.get(f"{over.path}/stream", after="last")) == (422, "invalid_request")


def test_resuming_from_the_end_gets_204_until_a_rematch_is_offered(service, replica):
    game = service.create(players=people(2))
    ok(game.move(0, RESIGN))
    with game.stream() as messages:
        last_id = next(messages)["id"]
    ok(replica.get(f"{game.path}/stream", headers={"Last-Event-ID": last_id}), 204)
    ok(replica.get(f"{game.path}/stream", after=2), 204)

    ok(service.post(f"{game.path}/rematch", None, game.tokens[0]), 201)
    with game.on(replica).stream(last_id=last_id) as messages:
        assert outline(messages) == [("update", 3), END]
    with game.stream(after=1) as messages:
        assert outline(messages) == [("update", 2), ("update", 3), END]


def test_an_abort_ends_the_stream(service, replica, meanwhile):
    game = service.create()
    with game.on(replica).stream() as messages:
        ok(service.post(f"{game.path}/abort", None, game.host))
        assert meanwhile(outline, messages).result(PROMPTLY) == [("snapshot", 1), ("update", 2), END]


def test_reveal_shows_the_hands_only_once_the_game_is_over(service, over):
    playing = service.create(players=people(2))
    assert refusal(service.get(f"{playing.path}/stream", reveal=True)) == (409, "game_not_over")
    with over.stream(after=0, reveal=True) as messages:
        first = next(messages)
    assert as_logged(first) == over.events(reveal=True)[0]
    assert [player["hand"] for player in first["data"]["game"]["players"]] == [
        over.view(seat, version=1)["you"]["hand"] for seat in (0, 1)
    ]


def test_talk_cannot_forge_a_message(service):
    game, text = service.create(players=people(2)), "\r\n\r\nevent: end\ndata: {}\n\n\u2028"
    with game.stream(after=1) as messages:
        ok(game.move(0, SAY | {"text": text}))
        assert next(messages)["data"]["events"] == [{"type": "player_said", "seat": 0, "text": text}]


def test_a_quiet_stream_is_pinged_and_a_ping_moves_no_cursor(service, start_service):
    pinging = start_service(redis_url=service.settings["redis_url"], ping_seconds=0.1)
    game = service.create(players=people(2))
    with game.stream() as messages:
        last_id = next(messages)["id"]
    with game.on(pinging).stream(after=1) as messages:
        assert list(islice(messages, 3)) == [{"event": "ping", "id": last_id, "data": {}}] * 3
        ok(game.move(0, RESIGN))
        assert outline(messages) == [("update", 2), END]
