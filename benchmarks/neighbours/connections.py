"""Requests that are too large, that never finish, or that are more than the process has files for."""

import asyncio
import re
from contextlib import ExitStack

from benchmarks.neighbours.caller import CLOSED, Caller, head
from benchmarks.neighbours.games import ENDLESS_PEOPLE
from benchmarks.neighbours.stage import LOAD_SECONDS, Abuse, Stage, at_most
from tests.support.tenants import ACME

_MIB = 2**20
_LATEST_DEADLINE_SECONDS = 40


def huge_heads(stage: Stage) -> Abuse:
    async def repeat(request: bytes, statuses: list[int]) -> None:
        while True:
            with Caller(stage.rig.url) as caller:
                statuses.append(stage.tally.note(await caller.send(request)).status)

    async def abuse() -> None:
        await at_most(LOAD_SECONDS, (repeat(kinds[name][0], got[name]) for name in kinds))
        for name, (_, status) in kinds.items():
            stage.tally.expect(f"{status} for {name}", set(got[name]) == {status})

    kinds = {
        "small headers": (head("GET", "/v1/rules", extra="x-a: bcd\r\n" * (4 * _MIB)), 431),
        "one header": (head("GET", "/v1/rules", extra=f"x-a: {'b' * 50 * _MIB}\r\n"), 431),
        "a URL": (head("GET", "/v1/rules?" + "a" * 50 * _MIB), 414),
    }
    got: dict[str, list[int]] = {name: [] for name in kinds}
    return abuse


def unfinished_requests(stage: Stage) -> Abuse:
    create = head("POST", "/v1/games", ACME, 1000)
    record = head("POST", "/v1/records", ACME, 16 * _MIB) + b" " * (16 * _MIB - 1)

    async def stall(request: bytes) -> int:
        with Caller(stage.rig.url, _LATEST_DEADLINE_SECONDS) as caller:
            return stage.tally.note(await caller.send(request)).status

    async def crowd(name: str, count: int, request: bytes, *right: int) -> list[int]:
        statuses = await asyncio.gather(*(stall(request) for _ in range(count)))
        ended = sum(status in right for status in statuses)
        stage.tally.expect(f"{ended} of {count} {name} ended", ended == count)
        return statuses

    async def abuse() -> None:
        imports, *_ = await asyncio.gather(
            crowd("imports", 40, record, 408, 429),
            # A connection that has asked nothing is owed no answer.
            crowd("silences", 200, b"", 408, CLOSED),
            crowd("half heads", 200, create[: len(create) // 2], 408),
            crowd("half bodies", 200, create + b" " * 500, 408, 429),
        )
        stage.tally.expect(f"{imports.count(429)} imports over the cap", 429 in imports)

    return abuse


def few_files(stage: Stage) -> Abuse:
    service, count = stage.rig.service, 400
    request = head("GET", f"{service.create(ACME, **ENDLESS_PEOPLE).path}/stream")
    service.command = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *service.command]
    logged = len(service.log)
    stage.restart()
    warned = re.search(r"(?i)warning.*\b256\b", service.output + service.log[logged:])
    stage.tally.expect("a warning at start-up", bool(warned))

    async def watch(caller: Caller) -> None:
        if not stage.tally.note(await caller.send(request, streaming=True)).ok:
            caller.hang_up()

    async def abuse() -> None:
        with ExitStack() as stack:
            callers = [stack.enter_context(Caller(stage.rig.url)) for _ in range(count)]
            await asyncio.gather(asyncio.sleep(LOAD_SECONDS), *map(watch, callers))
        served, refused = stage.tally.served, stage.tally.count(429)
        figure = f"of {count} streams {served} open and {refused} got 429"
        stage.tally.expect(figure, served > 0 and served + refused == count)

    return abuse
