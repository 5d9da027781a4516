"""The limit on requests a minute, for each credential or else each address."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from math import ceil

from msgspec import Struct

from events.log.journal import NoSuchGame
from events.redis.request_counts import count_request
from service.http.request import Call
from service.problems import Problem


class _Ticket(Struct):
    ticket: str | None = None


async def check_rate(call: Call, limit: int) -> None:
    count, seconds_left = await count_request(call.store.link, await _counted_as(call))
    if count > limit:
        retry_after = str(max(1, ceil(seconds_left)))
        detail = f"The limit is {limit} requests a minute; try again in {retry_after} s."
        raise Problem("rate_limited", detail, headers={"Retry-After": retry_after})


async def _counted_as(call: Call) -> str:
    """Only a genuine credential gets its own count; made-up ones would each start a fresh one."""
    if call.key_tenant is not None:
        return f"key {call.credential}"
    ticket = call.query(_Ticket).ticket
    if (call.credential or ticket) and "id" in call.scope["path_params"]:
        with suppress(NoSuchGame, Problem):
            journal = call.store.journal
            game = journal.recall(call.game_id) or await journal.load(call.game_id)
            return f"game {game.id} {call.claimed_caller(game, ticket).subject}"
    return f"address {_network_of(call)}"


def _network_of(call: Call) -> str:
    client = call.scope["client"]
    text = client[0] if client else ""
    if ":" in text:
        with suppress(ValueError):
            address = IPv6Address(text)
            # One IPv6 subscriber holds a whole /64.
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text
