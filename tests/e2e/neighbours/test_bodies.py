from contextlib import ExitStack

import pytest

from tests.e2e.neighbours.raw_http import RawClient
from tests.support.api import ok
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
    service, length = house.service, 64 * 1024

    def all_but_a_byte(tenant):
        return stack.enter_context(
            RawClient(service, head("/v1/games", length, tenant.key) + b"{".ljust(length - 1))
        )

    with ExitStack() as stack:
        crowd = [all_but_a_byte(house.noisy) for _ in range(600)]
        eventually(lambda: service.log.count('"status":429') >= 600 - 512)
        modest = all_but_a_byte(house.quiet)
        ok(service.get("/readyz"))
        for client in (modest, *crowd):
            client.send(b"}")
        assert modest.answer() == 201
        refused = [client for client in crowd if client.answer() != 201]
        assert len(refused) < 100 and all(b"32 MiB of unfinished bodies" in each.body for each in refused)
