from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME, say


@pytest.fixture
def game(platform):
    return platform.create(ACME, players=people(2))


def etag_of(game, token=ACME):
    return game.api.get(game.path, token).headers["etag"]


def erase(game, if_match, **options):
    return game.api.delete(game.path, ACME, headers={"If-Match": if_match}, **options)


def test_a_stale_weak_or_malformed_etag_erases_nothing(game):
    stale = etag_of(game)
    say(game)
    for if_match in (stale, f"W/{etag_of(game)}", "nonsense", ""):
        assert refusal(erase(game, if_match)) == (412, "precondition_failed")
    assert game.view()["version"] == 2


@pytest.mark.parametrize("if_match", ["{key}", "{player}", '"other", {key}', "*"])
def test_a_current_etag_erases_and_so_does_its_retry(game, if_match):
    if_match, key = if_match.format(key=etag_of(game), player=etag_of(game, game.tokens[0])), str(uuid4())
    ok(erase(game, if_match, key=key), 204)
    ok(erase(game, if_match, key=key), 204)
    assert game.api.get(game.path).status_code == 404


def test_of_a_move_and_an_erasure_that_race_only_one_succeeds(platform):
    with ThreadPoolExecutor(2) as pool:
        for _ in range(60):
            game = platform.create(ACME, players=people(2))
            erasure = pool.submit(erase, game, etag_of(game))
            move = pool.submit(game.move, 0, {"type": "say", "text": "wait"})
            assert (erasure.result().status_code, move.result().status_code) in [(204, 404), (412, 200)]
