"""A crowd that resumes one long game after a restart."""

import asyncio
from time import perf_counter

from benchmarks.neighbours.caller import Caller, head
from benchmarks.neighbours.games import ENDLESS_PEOPLE, Table
from benchmarks.neighbours.stage import LOAD_SECONDS, Abuse, Stage, at_most
from benchmarks.neighbours.tally import Tally
from benchmarks.rig import Rig
from tests.support.tenants import ACME

SPECTATORS = 2000
_MOST_BEHIND = 5
_FRESH = "A fresh version"


class Crowd:
    def __init__(self, rig: Rig, versions: int) -> None:
        game = rig.service.create(ACME, **ENDLESS_PEOPLE)
        self._url, self._table = rig.url, Table(game.created)
        asyncio.run(self._play_until(versions))
        with game.stream(after=versions - _MOST_BEHIND - 1) as messages:
            *behind, latest = (next(messages)["id"] for _ in range(_MOST_BEHIND + 1))
        self._last_ids = [latest if n % 10 else behind[n // 10 % _MOST_BEHIND] for n in range(SPECTATORS)]

    async def resume(self, tally: Tally, patience: float) -> tuple[int, float]:
        """How many came back and then heard a fresh version, and the time that it took."""
        started, all_back, heard = perf_counter(), asyncio.Barrier(SPECTATORS + 1), []

        async def watch(last_id: str) -> None:
            request = head("GET", f"{self._table.path}/stream", extra=f"last-event-id: {last_id}\r\n")
            with Caller(self._url, patience) as caller:
                while not tally.note(await caller.send(request, streaming=True)).ok:
                    caller.hang_up()
                    await asyncio.sleep(1)
                await all_back.wait()
                stream = await caller.hear(_FRESH.encode())
                # A snapshot would mean that the id was not honoured.
                heard.append(_FRESH.encode() in stream and b"event: snapshot" not in stream)

        async def speak() -> None:
            await all_back.wait()
            with Caller(self._url, patience) as caller:
                say = {"type": "say", "text": _FRESH}
                tally.note(await caller.ask("POST", f"{self._table.path}/moves", self._table.tokens[0], say))

        await at_most(patience, [speak(), *map(watch, self._last_ids)])
        return sum(heard), perf_counter() - started

    async def _play_until(self, versions: int) -> None:
        with Caller(self._url) as caller:
            while (await self._table.move(caller)).json()["version"] < versions:
                pass


def resuming_spectators(stage: Stage, versions: int) -> Abuse:
    crowd = Crowd(stage.rig, versions)
    stage.restart()

    async def abuse() -> None:
        heard, seconds = await crowd.resume(stage.tally, LOAD_SECONDS)
        stage.tally.expect(f"{heard} of {SPECTATORS} resumed in {seconds:.1f} s", heard == SPECTATORS)
        await asyncio.sleep(LOAD_SECONDS - seconds)

    return abuse
