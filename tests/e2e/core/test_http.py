import json
import socket
from http.client import HTTPResponse

import pytest

from tests.support.api import ok, people

OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
BODY = b'{"rules": "french"}'


@pytest.fixture
def connection(service):
    with socket.create_connection(("127.0.0.1", service.settings["port"]), timeout=30) as opened:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield opened


def answer_on(connection, method="POST"):
    response = HTTPResponse(connection, method=method)
    response.begin()
    return response.status, response.read()


@pytest.mark.parametrize("piece", [1000, 1])
@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY),
    ],
    ids=["sized", "chunked"],
)
def test_a_request_that_offers_http2_keeps_its_body(connection, rest, piece):
    request = b"POST /v1/games HTTP/1.1\r\nHost: localhost\r\n" + OFFER + rest
    for _ in range(2):
        for start in range(0, len(request), piece):
            connection.sendall(request[start : start + piece])
        status, body = answer_on(connection)
        assert (status, json.loads(body)["game"]["rules"]["base"]) == (201, "french")


def test_a_client_that_takes_the_service_for_a_proxy_is_refused(connection):
    connection.sendall(b"CONNECT localhost:1 HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert answer_on(connection)[0] == 400


@pytest.mark.parametrize("closing", [b"", b"Connection: close\r\n"])
@pytest.mark.parametrize("path", [b"/", b"/healthz", b"/readyz"])
def test_an_uptime_monitor_may_ask_with_head(connection, path, closing):
    connection.sendall(b"HEAD %b HTTP/1.1\r\nHost: localhost\r\n%b\r\n" % (path, closing))
    assert answer_on(connection, "HEAD") == (200, b"")


def test_a_probe_that_closes_its_side_at_once_is_answered(connection):
    connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    connection.shutdown(socket.SHUT_WR)
    assert answer_on(connection, "GET")[0] == 200


def test_text_that_looks_like_the_view_stays_text_in_an_answer_and_a_stream(service):
    lookalike = ',"you":null'
    game = service.create(players=[{"name": lookalike}, *people(1)], metadata={"a": 1, "you": None})
    with game.stream(1) as messages:
        next(messages)
        answer = ok(game.move(0, {"type": "say", "text": lookalike}))
        assert (answer["game"], next(messages)["data"]["game"]) == (game.view(0), game.view(1))
