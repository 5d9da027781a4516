"""What a move costs on a cluster, and with its players on different replicas."""

import uvloop

from benchmarks.rig import new_rig
from benchmarks.sockets import playing_on_sockets
from benchmarks.throughput import compare, compare_p99, in_turns


def cluster_against_one_node(rounds: int, seconds: int) -> None:
    _compare("on three primaries / one node", 1.3, rounds, seconds, cluster=True)


def replicas_against_one(rounds: int, seconds: int) -> None:
    _compare("with a replica for each player / one", 2.5, rounds, seconds, replicas=3)


def _compare(what: str, at_most: float, rounds: int, seconds: int, **spread: int) -> None:
    pairs = []
    for _ in range(rounds):
        with new_rig(**spread) as wide, new_rig() as narrow:
            pairs += uvloop.run(in_turns(playing_on_sockets(wide), playing_on_sockets(narrow), seconds))
    compare(f"Server CPU a move {what}", pairs, "server_us", "µs", lambda ratio: ratio <= at_most)
    compare_p99(f"p99 latency {what}", pairs)
