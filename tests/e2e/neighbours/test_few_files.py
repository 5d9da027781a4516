from contextlib import ExitStack

import pytest

from tests.e2e.live.observing import metric
from tests.e2e.neighbours.raw_http import CREATE, HEALTH, RawClient
from tests.support.api import people
from tests.support.service_process import Service
from tests.support.waiting import eventually

CONNECTIONS, STREAMS = 192, 143


@pytest.fixture
def cramped(private_redis, tmp_path):
    service = Service(tmp_path / "service", redis_url=private_redis.url)
    service.command = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *service.command]
    with service:
        yield service


@pytest.fixture
def connect(cramped):
    with ExitStack() as stack:
        yield lambda first=b"": stack.enter_context(RawClient(cramped, first))


def test_streams_are_lowered_to_fit_and_a_connection_too_many_gets_429(cramped, connect):
    assert (
        f"only 256 files, so a worker takes {CONNECTIONS} connections, and {STREAMS} streams" in cramped.log
    )
    game = cramped.create(players=people(2))
    stream = f"GET {game.path}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    assert [connect(stream).answer() for _ in range(STREAMS + 1)] == [200] * STREAMS + [429]
    assert game.step()["version"] == 2

    posting = []
    for _ in range(CONNECTIONS - STREAMS):
        posting.append(connect(CREATE + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n"))
        assert posting[-1].answer() == 100
    for _ in range(100):
        late = connect(HEALTH + b"\r\n")
        assert late.refusal() == (429, "rate_limited") and late.headers["Retry-After"] == "1"
    assert b"192 connections" in late.body and cramped.log.count("too many connections") == 1

    posting[0].send(b"{}")
    assert posting[0].answer() == 201
    eventually(lambda: metric(cramped, "open_streams") == STREAMS)


def test_idle_connections_make_way_for_players_and_for_redis(cramped, connect, private_redis):
    idle = [connect() for _ in range(400)]
    assert [client.refusal() for client in idle[:200]] == [(429, "rate_limited")] * 200
    private_redis.client.client_kill_filter(_type="normal")
    assert cramped.create(players=people(2)).step()["version"] == 2
