"""How soon the spectators of a long game are all back after a restart."""

import asyncio

from benchmarks.neighbours.spectators import SPECTATORS, Crowd
from benchmarks.neighbours.tally import Tally
from benchmarks.rig import allow_most_files, new_rig, report

_VERSIONS, _TARGET_SECONDS = 3000, 5


def resuming() -> None:
    allow_most_files()
    with new_rig() as rig:
        crowd, tally = Crowd(rig, _VERSIONS), Tally()
        rig.service.close()
        rig.service.stop()
        rig.service.start()
        heard, seconds = asyncio.run(crowd.resume(tally, patience=3 * _TARGET_SECONDS))
        # A swamped service is slow to stop when asked.
        rig.service.kill()
    report(
        f"{SPECTATORS} spectators resume a game of {_VERSIONS} versions",
        f"{heard} had a fresh version after {seconds:.1f} s",
        heard == SPECTATORS and seconds <= _TARGET_SECONDS,
    )
    for figure, _ in tally.refusals():
        report("    they got", figure)
