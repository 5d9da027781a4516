"""Reading a request's body within a size, a time and the worker's bounds."""

import asyncio
from collections.abc import Callable

from litestar.types import Receive

from service.limits.quota import Quota
from service.problems import Problem

# A long body has `seconds` to start with, and earns more for as long as it keeps coming this fast.
_SLOWEST_BYTES_A_SECOND = 8 * 1024


async def receive_body(
    receive: Receive, keep: Callable[[bytes], object], largest: int, seconds: float, quota: Quota, party: str
) -> None:
    size = counted = 0

    async def take_part() -> bool:
        nonlocal size
        message = await receive()
        if message["type"] != "http.request":
            raise Problem("malformed_request", "The connection closed before the body was whole.")
        size += len(message["body"])
        check_size(size, largest)
        keep(message["body"])
        return message.get("more_body", False)

    try:
        async with asyncio.timeout(seconds) as deadline:
            # Nearly every body comes whole, and is never held.
            if not await take_part():
                return
            with quota.holding(party, 0) as hold:
                while True:
                    hold(size - counted)
                    earned = (deadline.when() or 0) + (size - counted) / _SLOWEST_BYTES_A_SECOND
                    deadline.reschedule(min(earned, asyncio.get_running_loop().time() + seconds))
                    counted = size
                    if not await take_part():
                        return
    except TimeoutError:
        detail = f"The body must keep coming, at 8 KiB a second with no gap of {seconds:g} seconds."
        raise Problem(
            "request_timeout", detail, params={"seconds": seconds, "bytes_a_second": _SLOWEST_BYTES_A_SECOND}
        ) from None


def check_size(size: int, largest: int) -> None:
    if size > largest:
        limit = f"{largest >> 20} MiB" if largest >> 20 else f"{largest >> 10} KiB"
        raise Problem("too_large", f"The body may be {limit} at most.", params={"max": largest})
