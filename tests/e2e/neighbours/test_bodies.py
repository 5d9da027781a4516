from contextlib import ExitStack

import pytest

from tests.e2e.neighbours.raw_http import RawClient
from tests.support.api import ok, refusal
from tests.support.waiting import eventually


def head(path, length, key=None):
    credential = f"Authorization: Bearer {key}\r\n" if key else ""
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{credential}Content-Length: {length}\r\n\r\n".encode()


@pytest.mark.parametrize("path", ["/v1/games", "/v1/records"])
@pytest.mark.parametrize("sent", [b"", b"{"])
def test_a_body_that_stops_coming_is_given_up_on(start_service, new_database, path, sent):
    service = start_service(redis_url=new_database(), read_seconds=0.3)
    with RawClient(service, head(path, 2) + sent) as client:
        assert client.refusal() == (408, "request_timeout") and b"0.3 seconds" in client.body


def test_unfinished_bodies_use_up_only_their_own_tenants_share(house):
    service, almost = house.service, b" " * (64 * 1024 - 1)

    def slowly(key):
        return service.http.post("/v1/games", content=halves(), headers={"Authorization": f"Bearer {key}"})

    def halves():
        yield b"{" + b" " * 65_534
        for _ in range(5):
            ok(service.get("/readyz"))
        yield b"}"

    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(RawClient(service, head("/v1/games", 64 * 1024, house.noisy.key) + almost))
        answer = eventually(lambda: (answer := slowly(house.noisy.key)).is_error and answer)
        assert refusal(answer) == (429, "rate_limited") and "32 MiB of unfinished bodies" in answer.text
        ok(slowly(house.quiet.key), 201)
    eventually(lambda: slowly(house.noisy.key).is_success)
