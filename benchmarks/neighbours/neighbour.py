"""The tenant who does nothing wrong: ten tables at a steady pace, and games under a short clock."""

import asyncio
from datetime import UTC, datetime
from statistics import median
from time import monotonic
from typing import Any

from benchmarks.neighbours.caller import Answer, Caller
from benchmarks.neighbours.games import ENDLESS_PEOPLE, Table
from benchmarks.rig import Rig
from tests.support.api import people
from tests.support.tenants import BETA

_TABLES = 10
_PACE_SECONDS = 0.5
_CLOCK_SECONDS = 1


class Neighbour:
    def __init__(self, rig: Rig) -> None:
        self._tables = [Table(rig.service.create(BETA, **ENDLESS_PEOPLE).created) for _ in range(_TABLES)]
        self._callers = [Caller(rig.url) for _ in range(_TABLES + 1)]
        self._clocked: list[str] = []
        self.failures: list[int] = []

    async def sit_down(self) -> None:
        """Those who are at play when an abuse begins have their connections already."""
        await asyncio.gather(*(caller.ask("GET", "/healthz") for caller in self._callers))

    def leave(self) -> None:
        for caller in self._callers:
            caller.hang_up()

    async def median_move(self, seconds: float) -> float:
        times = await asyncio.gather(*(self._play(number, seconds) for number in range(_TABLES)))
        return median(time for table in times for time in table)

    async def start_clocks(self, seconds: float) -> None:
        end, game = monotonic() + seconds - _CLOCK_SECONDS, {"players": people(2)}
        while monotonic() < end:
            answer = await self._callers[-1].ask(
                "POST", "/v1/games", BETA, game | {"turn_seconds": _CLOCK_SECONDS}
            )
            if self._passed(answer):
                self._clocked.append(answer.json()["game"]["id"])
            await asyncio.sleep(_PACE_SECONDS)

    async def latest_clock(self) -> float:
        """Seconds past its deadline, and infinite if no clock could be started or one cannot be read."""
        lateness: list[float] = []
        for caller, game_id in zip(self._callers, self._clocked, strict=False):
            asked = datetime.now(UTC)
            answer = await caller.ask("GET", f"/v1/games/{game_id}/events", BETA)
            if not self._passed(answer):
                return float("inf")
            lateness += _lateness(answer.json()["items"], asked)
        return max(lateness, default=float("inf"))

    async def _play(self, number: int, seconds: float) -> list[float]:
        first, times = monotonic() + _PACE_SECONDS * number / _TABLES, []
        for beat in range(int(seconds / _PACE_SECONDS)):
            behind = monotonic() - (first + beat * _PACE_SECONDS)
            if behind > _PACE_SECONDS:
                # A stall counts for each move that it held up, or the median would hide it.
                times.append(behind)
                continue
            await asyncio.sleep(-behind)
            answer = await self._tables[number].move(self._callers[number])
            self._passed(answer)
            times.append(answer.seconds)
        return times

    def _passed(self, answer: Answer) -> bool:
        if not answer.ok:
            self.failures.append(answer.status)
        return answer.ok


def _lateness(versions: list[dict[str, Any]], now: datetime) -> list[float]:
    """Of each timeout, and so far of the one that has not come."""
    lateness, deadline = [], None
    for version in versions:
        for event in version["events"]:
            if event["type"] == "turn_started":
                deadline = datetime.fromisoformat(event["deadline"])
            elif event["type"] == "turn_timed_out" and deadline:
                lateness.append((datetime.fromisoformat(version["at"]) - deadline).total_seconds())
                deadline = None
    return [*lateness, (now - deadline).total_seconds()] if deadline else lateness
