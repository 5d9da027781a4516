"""Against boardgame.io, and against a request that does nothing. The runs take turns, to share any noise."""

import json
import subprocess
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.load import TABLES, WARM_UP_SECONDS, Run, check_health, play
from benchmarks.rig import new_rig, report

_PEER = Path(__file__).parent / "peer"


def against_the_peer(rounds: int, seconds: int) -> None:
    if not (_PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=_PEER, check=True)
    pairs = []
    for _ in range(rounds):
        with new_rig() as rig:
            ours = uvloop.run(play(rig, seconds, streams=True))
        pairs.append((ours, _run_peer(seconds)))
    _compare("Server CPU a move, ours / boardgame.io", pairs, "server_us", "µs", lambda ratio: ratio <= 1)
    _compare("p99 latency of a move, ours / boardgame.io", pairs, "p99_ms", "ms", lambda ratio: ratio <= 1)
    _compare("Moves a second, ours / boardgame.io", pairs, "per_second", "/s")
    _compare("Driver CPU a move, ours / boardgame.io", pairs, "driver_us", "µs")


def against_healthz(rounds: int, seconds: int) -> None:
    pairs = []
    for _ in range(rounds):
        with new_rig() as rig:
            pairs.append(
                (uvloop.run(play(rig, seconds, streams=False)), uvloop.run(check_health(rig, seconds)))
            )
    _compare("Moves with no streams / GET /healthz", pairs, "per_second", "/s", lambda ratio: ratio >= 0.4)
    _compare("Driver CPU, a move / GET /healthz", pairs, "driver_us", "µs")


def _run_peer(seconds: int) -> Run:
    command = ["node", "bench.js", str(TABLES), str(seconds), str(WARM_UP_SECONDS)]
    peer = json.loads(subprocess.run(command, cwd=_PEER, check=True, capture_output=True).stdout)
    return Run(peer["moves_s"], peer["server_us_move"], peer["driver_us_move"], peer["p99_ms"])


def _compare(
    measure: str,
    pairs: list[tuple[Run, Run]],
    field: str,
    unit: str,
    target: Callable[[float], bool] | None = None,
) -> None:
    value = attrgetter(field)
    ratios = sorted(value(ours) / value(theirs) for ours, theirs in pairs)
    ours, theirs = (median(map(value, side)) for side in zip(*pairs, strict=True))
    figure = (
        f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}): {ours:.0f} against {theirs:.0f} {unit}"
    )
    report(measure, figure, target(median(ratios)) if target else None)
