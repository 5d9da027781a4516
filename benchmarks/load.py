"""Closed loops of requests, measured over a window after a warm-up."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from benchmarks.rig import Rig
from benchmarks.tables import open_table
from benchmarks.wire import Connection, connect

TABLES = 64
WARM_UP_SECONDS = 5


@dataclass
class Run:
    per_second: float
    server_us: float
    driver_us: float
    p99_ms: float


async def play(rig: Rig, seconds: float, streams: bool) -> Run:
    tables = [await open_table(rig.url, streams) for _ in range(TABLES)]
    run = await _measure(rig, [table.play_game for table in tables], [t.latencies for t in tables], seconds)
    for table in tables:
        table.close()
    return run


async def check_health(rig: Rig, seconds: float) -> Run:
    latencies: list[float] = []

    def asking(connection: Connection) -> Callable[[], Awaitable[None]]:
        async def ask() -> None:
            sent = time.perf_counter()
            await connection.request(b"GET", b"/healthz")
            latencies.append(time.perf_counter() - sent)

        return ask

    return await _measure(rig, [asking(await connect(rig.url)) for _ in range(TABLES)], [latencies], seconds)


async def _measure(
    rig: Rig, jobs: Sequence[Callable[[], Awaitable[None]]], latencies: list[list[float]], seconds: float
) -> Run:
    async def loop(job: Callable[[], Awaitable[None]]) -> None:
        while True:
            await job()

    async with asyncio.TaskGroup() as group:
        loops = [group.create_task(loop(job)) for job in jobs]
        await asyncio.sleep(WARM_UP_SECONDS)
        for each in latencies:
            each.clear()
        server, driver, started = rig.cpu_seconds(), time.process_time(), time.perf_counter()
        await asyncio.sleep(seconds)
        server, driver = rig.cpu_seconds() - server, time.process_time() - driver
        elapsed = time.perf_counter() - started
        for each_loop in loops:
            each_loop.cancel()
    done = sorted(latency for each in latencies for latency in each)
    count = len(done)
    return Run(count / elapsed, server / count * 1e6, driver / count * 1e6, done[count * 99 // 100] * 1000)
