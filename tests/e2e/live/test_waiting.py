import socket
import time

import pytest

from tests.e2e.live.observing import PROMPTLY, RESIGN, SAY, at_once, metric, new_key, until_watched
from tests.support.api import ok, people, refusal
from tests.support.waiting import eventually


def first_move(game):
    return game.view(0)["you"]["legal_moves"][0]


def test_a_wait_outlasts_the_lobby_and_talk_and_ends_on_the_callers_turn(service, replica, meanwhile):
    game = service.create(players=people(2), max_players=3, rules="french")
    waiting = meanwhile(game.on(replica).view, 1, wait=60)
    until_watched(game)
    game.join("Third")
    ok(game.move(2, SAY))
    ok(game.move(0, RESIGN))
    view = waiting.result(PROMPTLY)
    assert view == game.view(1) and view["you"]["legal_moves"]


def test_a_wait_is_answered_at_once_if_there_is_something_to_do(service, meanwhile):
    game = service.create(players=people(2))
    assert meanwhile(game.view, 0, wait=1e9).result(PROMPTLY) == game.view(0)
    assert meanwhile(game.view, wait=60, after=0).result(PROMPTLY) == game.view()


def test_a_wait_that_runs_out_gives_the_view_as_it_is_then(service, replica, meanwhile):
    game, began = service.create(players=people(2)), time.monotonic()
    waiting = meanwhile(game.on(replica).view, 1, wait=1)
    said = ok(game.move(1, SAY))
    is_stored_in_time = time.monotonic() - began < 1
    assert waiting.result(PROMPTLY) == said["game"] or not is_stored_in_time
    assert time.monotonic() - began > 0.99


def test_a_wait_that_runs_out_honours_the_etag(service):
    game = service.create(players=people(2))
    headers = {"If-None-Match": service.get(game.path).headers["etag"]}
    assert service.get(game.path, headers=headers, wait=0.05, after=1).status_code == 304


def test_a_spectator_waits_for_the_end(service, replica, meanwhile):
    game = service.create(players=people(2))
    waiting = meanwhile(game.on(replica).view, wait=60)
    until_watched(game)
    game.step()
    ok(game.move(0, RESIGN))
    assert waiting.result(PROMPTLY)["status"] == "finished"


def test_after_waits_for_the_next_version_even_once_the_game_is_over(service, replica, meanwhile):
    game = service.create(players=people(2))
    last = ok(game.move(0, RESIGN))["version"]
    waiting = meanwhile(game.on(replica).view, 1, wait=60, after=last)
    until_watched(game)
    rematch = ok(service.post(f"{game.path}/rematch", None, game.tokens[0]), 201)
    assert waiting.result(PROMPTLY)["rematch_id"] == rematch["game"]["id"]


def test_a_wait_on_a_game_that_is_erased_is_not_found(service, replica, meanwhile):
    game = service.create(players=people(2))
    waiting = meanwhile(replica.get, game.path, wait=60, after=ok(game.move(0, RESIGN))["version"])
    until_watched(game)
    ok(service.delete(game.path, game.host), 204)
    assert refusal(waiting.result(PROMPTLY)) == (404, "not_found")


@pytest.mark.parametrize("says", [0, 3])
def test_a_move_that_waits_brings_every_event_up_to_the_callers_next_turn(service, replica, meanwhile, says):
    game = service.create(players=people(2))
    waiting = meanwhile(game.on(replica).move, 0, first_move(game), wait=60)
    until_watched(game)
    for _ in range(says):
        ok(game.move(1, SAY))
    game.step()
    answer = ok(waiting.result(PROMPTLY))
    assert (answer["version"], answer["game"]) == (2, game.view(0))
    assert answer["events"] == [event for version in game.events(0, after=1) for event in version["events"]]


def test_a_retried_move_keeps_its_version_and_gets_todays_view(service, replica):
    game, key = service.create(players=people(2)), new_key()
    move = first_move(game)
    first = ok(game.move(0, move, key=key, wait=0.01))
    for _ in range(3):
        game.step()
    assert ok(game.on(replica).move(0, move, key=key)) == first
    for api in (replica, service):
        retried = ok(game.on(api).move(0, move, key=key, wait=60))
        assert (retried["version"], retried["game"]) == (2, game.view(0))
        assert retried["events"][: len(first["events"])] == first["events"]


def test_of_twenty_waiting_moves_for_one_turn_nineteen_are_refused(service, replica):
    game = service.create(players=people(2))
    move, copies = first_move(game), (game, game.on(replica))
    answers = at_once(20, lambda n: copies[n % 2].move(0, move, wait=0.01))
    assert [refusal(answer) for answer in answers if answer.status_code != 200] == [(409, "stale_turn")] * 19
    assert game.view()["version"] == 2


@pytest.mark.parametrize("query", [{"wait": -1}, {"wait": "nan"}, {"wait": "soon"}, {"wait": 1, "after": -1}])
def test_a_bad_wait_is_refused(service, query):
    game = service.create(players=people(2))
    assert refusal(service.get(game.path, **query)) == (422, "invalid_request")


def test_a_move_with_a_bad_wait_is_not_made(service):
    game = service.create(players=people(2))
    assert refusal(game.move(0, RESIGN, wait="soon")) == (422, "invalid_request")
    assert game.view()["version"] == 1


def test_a_full_process_turns_waits_and_streams_away_but_takes_moves(service, start_service):
    small = start_service(redis_url=service.settings["redis_url"], max_streams=1)
    game = small.create(players=people(2))
    with game.stream():
        for answer in (small.get(game.path, wait=60), small.get(f"{game.path}/stream")):
            assert refusal(answer) == (429, "rate_limited") and answer.headers["retry-after"]
        assert ok(game.move(1, SAY, wait=60))["version"] == 2
    eventually(lambda: metric(small, "open_streams") == 0, PROMPTLY)
    assert game.view(wait=0.01)["version"] == 2


def test_a_wait_whose_client_hangs_up_frees_its_place(service):
    game = service.create(players=people(2))
    eventually(lambda: metric(service, "open_streams") == 0, PROMPTLY)
    with socket.create_connection(("127.0.0.1", service.settings["port"])) as client:
        client.sendall(f"GET {game.path}?wait=60 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        eventually(lambda: metric(service, "open_streams") == 1, PROMPTLY)
    eventually(lambda: metric(service, "open_streams") == 0, PROMPTLY)
