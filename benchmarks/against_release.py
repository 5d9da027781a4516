"""Today's code against the last release."""

import uvloop

from benchmarks.load import playing
from benchmarks.rig import new_rig, report
from benchmarks.throughput import compare, in_turns
from tests.support.releases import RELEASES, in_history, program_of


def against_the_release(rounds: int, seconds: int) -> None:
    release = RELEASES[-1]
    measure = f"Server CPU a move, today / release {release}"
    if not in_history(release):
        report(measure, "not measured: the release is not in this clone's history")
        return
    pairs = []
    for _ in range(rounds):
        with new_rig() as today, new_rig(program_of(release)) as then:
            pairs += uvloop.run(in_turns(playing(today, streams=True), playing(then, streams=True), seconds))
    compare(measure, pairs, "server_us", "µs", lambda ratio: ratio <= 1)
