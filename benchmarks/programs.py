"""How fast `simulate` plays a bot program, beside a built-in bot that thinks as little."""

import os
import shlex
import subprocess
import sys
from statistics import median

from benchmarks.rig import report
from tests.support.service_process import NINETYNINE

_GAMES = 1000
_FIRST_MOVE = """
import json, sys
for line in sys.stdin:
    print(json.dumps(json.loads(line)["you"]["legal_moves"][0]), flush=True)
"""


def programs(rounds: int) -> None:
    program = f"mine={shlex.join([sys.executable, '-c', _FIRST_MOVE])}"
    pairs = [
        (_games_a_second("--bots=mine,expert", "--program", program), _games_a_second("--bots=random,expert"))
        for _ in range(rounds)
    ]
    for at, second in enumerate(("second", "CPU second")):
        ratio = median(outside[at] / inside[at] for outside, inside in pairs)
        outside, inside = (median(run[at] for run in side) for side in zip(*pairs, strict=True))
        figure = f"{ratio:.2f}: {outside:.0f} against {inside:.0f}"
        report(f"Games a {second} against expert, a program / random", figure, outside >= 100)


def _games_a_second(*options: str) -> tuple[float, float]:
    """By the clock, and by the CPU of the simulator and the program together. Start-up is included."""
    command = [NINETYNINE, "simulate", f"--games={_GAMES}", "--seed=benchmark", *options]
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    _, _, user, system, elapsed = (now - then for now, then in zip(os.times(), before, strict=True))
    return _GAMES / elapsed, _GAMES / (user + system)
