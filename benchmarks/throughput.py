"""Against boardgame.io, and against a request that does nothing."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from operator import attrgetter
from statistics import median, quantiles

import uvloop

from benchmarks.load import Load, Window, checking_health, p99_ms, playing
from benchmarks.peer_load import install_peer, peer_playing
from benchmarks.rig import new_rig, report

Pair = tuple[Window, Window]


def against_the_peer(rounds: int, seconds: int) -> None:
    install_peer()
    pairs = []
    for _ in range(rounds):
        with new_rig() as rig:
            pairs += uvloop.run(in_turns(playing(rig, streams=True), peer_playing(), seconds))
    compare("Server CPU a move, ours / boardgame.io", pairs, "server_us", "µs", lambda ratio: ratio <= 1)
    compare_p99("p99 latency of a move, ours / boardgame.io", pairs, at_most=1)
    compare("Moves a second, ours / boardgame.io", pairs, "per_second", "/s")
    compare("Driver CPU a move, ours / boardgame.io", pairs, "driver_us", "µs")


def against_healthz(rounds: int, seconds: int) -> None:
    pairs = []
    for _ in range(rounds):
        with new_rig() as rig:
            pairs += uvloop.run(in_turns(playing(rig, streams=False), checking_health(rig), seconds))
    compare("Moves with no streams / GET /healthz", pairs, "per_second", "/s", lambda ratio: ratio >= 0.4)
    compare("Driver CPU, a move / GET /healthz", pairs, "driver_us", "µs")


async def in_turns(
    first: AbstractAsyncContextManager[Load], second: AbstractAsyncContextManager[Load], seconds: int
) -> list[Pair]:
    """A second of each in turn, since a shared machine's speed can halve from one run to the next."""
    async with first as one, second as other:
        return [(await one(1), await other(1)) for _ in range(seconds)]


def compare(
    measure: str, pairs: list[Pair], field: str, unit: str, target: Callable[[float], bool] | None = None
) -> None:
    value = attrgetter(field)
    low, ratio, high = quantiles(value(ours) / value(theirs) for ours, theirs in pairs)
    ours, theirs = (median(map(value, side)) for side in zip(*pairs, strict=True))
    figure = f"{ratio:.2f} ({low:.2f} to {high:.2f}): {ours:.0f} against {theirs:.0f} {unit}"
    report(measure, figure, target(ratio) if target else None)


def compare_p99(measure: str, pairs: list[Pair], at_most: float | None = None) -> None:
    """Over all the windows together, so that a rare pause counts."""
    ours, theirs = (p99_ms(*side) for side in zip(*pairs, strict=True))
    figure = f"{ours / theirs:.2f}: {ours:.0f} against {theirs:.0f} ms"
    report(measure, figure, ours / theirs <= at_most if at_most else None)
