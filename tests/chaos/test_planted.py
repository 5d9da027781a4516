"""A move is really lost from Redis, or really stored twice, and the audit must say so and nothing else."""

import random
import threading
from contextlib import closing

import pytest

from tests.chaos.audit import complaints
from tests.chaos.client import Client
from tests.chaos.followers import follow_feed
from tests.chaos.ledger import Ledger
from tests.chaos.run import stored_by
from tests.chaos.tables import acknowledged
from tests.support.api import ok, people
from tests.support.redis_servers import PrivateRedis
from tests.support.service_process import Service
from tests.support.tenants import ACME, API_KEYS

SAY = {"type": "say", "text": "once"}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with PrivateRedis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def service(redis, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("planted"), redis_url=redis.url, api_keys=API_KEYS) as running:
        yield running


@pytest.fixture
def game(service, redis):
    redis.client.flushall()
    return service.create(ACME, players=people(2))


@pytest.fixture
def client(service, game):
    with closing(Client([service.url], Ledger(), random.Random(1))) as client:
        acknowledged(client, game.created, {"type": "create"})
        yield client


def say(client, game):
    return acknowledged(client, client.ask("POST", f"{game.path}/moves", game.tokens[0], SAY), SAY)


def audit(client, game):
    ok(game.api.post(f"{game.path}/abort", token=ACME))
    is_settled = threading.Event()
    is_settled.set()
    follow_feed(client, is_settled)
    return complaints(client.ledger, stored_by([game.api]))


def test_a_move_that_is_stored_once_passes(client, game):
    say(client, game)
    assert audit(client, game) == []


def test_a_move_that_is_stored_twice_is_found(client, game):
    say(client, game)
    ok(game.move(0, SAY))
    [complaint] = audit(client, game)
    assert complaint.startswith(f"stored but never acknowledged: {SAY}")


def test_a_move_that_redis_drops_is_found_though_its_version_is_used_again(client, game, redis):
    before = {name: redis.client.dump(name) for name in redis.client.scan_iter()}
    mark = say(client, game)
    for name, value in before.items():
        redis.client.restore(name, 0, value, replace=True)
    assert audit(client, game) == [
        f"acknowledged but not stored: {SAY} at {mark}",
        f"served but not stored: {mark}",
    ]
