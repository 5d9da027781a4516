from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest

from tests.support.api import ok, people, refusal

SAY = {"type": "say", "text": "hello"}


@pytest.fixture
def race(service, replica):
    """Sends twenty requests at once, half of them to each process."""

    def run(send):
        start = Barrier(20)

        def racer(api):
            start.wait()
            return send(api)

        with ThreadPoolExecutor(20) as threads:
            return list(threads.map(racer, [service, replica] * 10))

    return run


@pytest.fixture
def game(service):
    return service.create(players=people(2))


def test_of_twenty_moves_for_one_turn_one_succeeds(race, game):
    move = game.view(0)["you"]["legal_moves"][0]
    answers = race(lambda api: game.on(api).move(0, move))
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 19}
    assert game.view()["version"] == 2


def test_twenty_moves_that_do_not_conflict_are_all_kept(race, game):
    answers = race(lambda api: game.on(api).move(1, SAY))
    assert sorted(ok(answer)["version"] for answer in answers) == list(range(2, 22))


def test_racing_retries_of_a_move_all_get_the_same_answer(race, game):
    move, key = game.view(0)["you"]["legal_moves"][0], str(uuid4())
    answers = race(lambda api: game.on(api).move(0, move, key=key))
    assert {(answer.status_code, answer.content) for answer in answers} == {(200, answers[0].content)}
    assert game.view()["version"] == 2


def test_racing_retries_of_a_creation_make_one_game(race):
    key = str(uuid4())
    answers = race(lambda api: api.post("/v1/games", {"players": people(2)}, key=key))
    assert {(answer.status_code, answer.content) for answer in answers} == {(201, answers[0].content)}


def test_a_late_retry_on_another_replica_gets_the_first_answer(replica, game):
    move, key = game.view(0)["you"]["legal_moves"][0], str(uuid4())
    first = ok(game.move(0, move, key=key))
    game.play_out()
    assert ok(game.on(replica).move(0, dict(reversed(move.items())), key=f'"{key}"')) == first


def test_a_key_cannot_be_used_for_another_body(service, game):
    key = str(uuid4())
    ok(game.move(0, SAY, key=key))
    assert refusal(game.move(0, {"type": "resign"}, key=key)) == (422, "idempotency_key_reused")
    ok(service.post("/v1/games", {}, key=key), 201)
    assert refusal(service.post("/v1/games", {"seed": "x"}, key=key)) == (422, "idempotency_key_reused")


def test_a_refused_request_does_not_use_up_its_key(service, game):
    key = str(uuid4())
    assert refusal(game.move(0, {"type": "draw"}, key=key)) == (409, "no_draw_owed")
    assert ok(game.move(0, SAY, key=key))["version"] == 2
    assert refusal(service.post("/v1/games", {"rules": "spanish"}, key=key)) == (422, "invalid_rules")
    ok(service.post("/v1/games", {}, key=key), 201)


def test_a_key_belongs_to_its_caller(game):
    key = str(uuid4())
    answers = [ok(game.move(seat, SAY, key=key)) for seat in (0, 1)]
    assert [(answer["version"], answer["game"]["you"]["seat"]) for answer in answers] == [(2, 0), (3, 1)]


@pytest.mark.parametrize("length", [15, 256])
def test_a_key_of_the_wrong_length_is_refused(game, length):
    assert refusal(game.move(0, SAY, key="k" * length)) == (422, "invalid_request")


def test_a_replica_with_a_stale_cache_refuses_nothing_that_is_legal(replica, game):
    elsewhere = game.on(replica)
    elsewhere.view()
    move = game.step()["game"]["turn"]["seat"]
    assert ok(elsewhere.move(move, game.view(move)["you"]["legal_moves"][0]))["version"] == 3
