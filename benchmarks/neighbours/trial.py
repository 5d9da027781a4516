"""One load against a fresh service, and the verdict."""

import asyncio
import multiprocessing
import os
from contextlib import ExitStack
from multiprocessing.connection import Connection

from benchmarks.neighbours.neighbour import Neighbour
from benchmarks.neighbours.stage import MEASURED_SECONDS, Abuse, Load, Stage
from benchmarks.neighbours.tally import Finding, Tally
from benchmarks.rig import Rig, new_rig, report

_QUIET_SECONDS = 2
_LONGEST_ABUSE_SECONDS = 60


def trial(name: str, load: Load) -> None:
    with new_rig() as rig, ExitStack() as cleanup:
        # A swamped service is slow to stop when asked.
        cleanup.callback(rig.service.kill)
        neighbour = Neighbour(rig)
        quiet = asyncio.run(_quiet_move(neighbour))
        stage = Stage(rig, Tally(), cleanup)
        pipe = _fork(stage, load(stage))
        findings, tally = asyncio.run(_watch(rig, neighbour, quiet, pipe))
    findings += tally.findings
    figures = "; ".join(f"{figure} {'met' if met else 'MISSED'}" for figure, met in findings)
    refusals = tally.refusals()
    verdict = all(met for _, met in findings) and all(met is not False for _, met in refusals)
    report(f"Beside {name}", figures, verdict)
    for figure, met in refusals:
        report("    the load got", figure, met)


def _fork(stage: Stage, abuse: Abuse) -> Connection:
    """The process starts its abuse when it is sent a word, and answers with the tally."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def run() -> None:
        os.nice(10)
        theirs.recv()
        asyncio.run(abuse())
        theirs.send(stage.tally)

    process = context.Process(target=run)
    process.start()
    theirs.close()
    stage.cleanup.callback(process.join)
    stage.cleanup.callback(process.kill)
    return ours


async def _quiet_move(neighbour: Neighbour) -> float:
    await neighbour.sit_down()
    move = await neighbour.median_move(_QUIET_SECONDS)
    neighbour.leave()
    assert not neighbour.failures, neighbour.failures
    return move


async def _watch(
    rig: Rig, neighbour: Neighbour, quiet: float, pipe: Connection
) -> tuple[list[Finding], Tally]:
    await neighbour.sit_down()
    pipe.send("start")
    move, _, peak = await asyncio.gather(
        neighbour.median_move(MEASURED_SECONDS),
        neighbour.start_clocks(MEASURED_SECONDS),
        _peak_mebibytes(rig, pipe),
    )
    late = await neighbour.latest_clock()
    neighbour.leave()
    errors = sum(status >= 500 for status in neighbour.failures)
    return [
        (f"move {move * 1000:.1f} ms (quiet {quiet * 1000:.1f})", move <= 5 * quiet or move < 0.025),
        (f"clock {late:.2f} s late", late <= 1),
        (f"{errors} 5xx, {len(neighbour.failures) - errors} other failures", not neighbour.failures),
        (f"{peak:.0f} MiB", peak < 400),
    ], pipe.recv()


async def _peak_mebibytes(rig: Rig, pipe: Connection) -> float:
    peak = rig.resident_bytes()
    async with asyncio.timeout(_LONGEST_ABUSE_SECONDS):
        while not pipe.poll():
            await asyncio.sleep(0.02)
            peak = max(peak, rig.resident_bytes())
    return peak / 2**20
