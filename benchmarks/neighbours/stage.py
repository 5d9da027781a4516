"""What a load is given, and what it gives back."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from benchmarks.neighbours.tally import Tally
from benchmarks.rig import Rig

MEASURED_SECONDS = 5
# Longer, so that the neighbour's last move and last deadline also meet the load.
LOAD_SECONDS = MEASURED_SECONDS + 1


@dataclass
class Stage:
    rig: Rig
    tally: Tally
    cleanup: ExitStack

    def restart(self) -> None:
        self.rig.service.close()
        self.rig.service.kill()
        self.rig.service.start()


# A load prepares its stage and returns the abuse, which is run in another process and ends by itself.
Abuse = Callable[[], Awaitable[None]]
Load = Callable[[Stage], Abuse]


async def at_most(seconds: float, work: Iterable[Coroutine[None, None, object]]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for each in work:
                group.create_task(each)
