"""The memory of an idle stream in the process, and of a finished game in Redis."""

import asyncio

import uvloop

from benchmarks.load import TABLES, playing
from benchmarks.rig import Rig, allow_most_files, new_rig, report
from benchmarks.tables import open_table
from benchmarks.throughput import compare, compare_p99, in_turns
from benchmarks.wire import connect

IDLE_STREAMS = 10_000
_GAMES_A_TABLE = 10


def idle_streams(seconds: int) -> None:
    allow_most_files()
    with new_rig() as rig:
        uvloop.run(_idle_streams(rig, seconds))


def stored_game() -> None:
    with new_rig() as rig:
        # The first games pay for the scripts, the buffers and the indexes that all games share.
        uvloop.run(_play_games(rig, 1))
        before = _memory_but_the_feed(rig)
        moves = uvloop.run(_play_games(rig, _GAMES_A_TABLE))
        games = TABLES * _GAMES_A_TABLE
        size = (_memory_but_the_feed(rig) - before) / games
        report(
            "Redis memory for a finished game",
            f"{size / 1000:.1f} KB for {moves / games:.0f} moves",
            size <= 20_000,
        )


async def _idle_streams(rig: Rig, seconds: int) -> None:
    """Each stream is on a game of its own, so that they share nothing."""
    table, games = await open_table(rig.url), []
    for _ in range(IDLE_STREAMS):
        await table.create()
        games.append((table.path + b"/stream", table.tokens[0]))
    before, streams = rig.resident_bytes(), []
    for path, token in games:
        streams.append(await connect(rig.url))
        await streams[-1].request(b"GET", path, token)
    size = (rig.resident_bytes() - before) / IDLE_STREAMS / 1024
    report(f"Process memory for each of {IDLE_STREAMS} idle streams", f"{size:.1f} KiB", size <= 50)

    with new_rig() as empty:
        pairs = await in_turns(playing(rig, streams=True), playing(empty, streams=True), seconds)
    assert not any(stream.transport.is_closing() for stream in streams)
    for stream in streams:
        stream.transport.close()
    compare("Moves a second beside those streams / without", pairs, "per_second", "/s")
    compare_p99("p99 latency beside those streams / without", pairs)


async def _play_games(rig: Rig, each: int) -> int:
    async def keep_playing() -> int:
        table = await open_table(rig.url)
        for _ in range(each):
            await table.play_game()
        table.close()
        return len(table.latencies)

    return sum(await asyncio.gather(*(keep_playing() for _ in range(TABLES))))


def _memory_but_the_feed(rig: Rig) -> int:
    redis = rig.redis.client
    redis.delete(*redis.scan_iter("99:*:feed:*"))
    memory = redis.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])
