"""Filling in a projection that is new to this Redis, for the games that were stored before it."""

from collections.abc import AsyncIterator, Sequence
from datetime import timedelta

from events.log.journal import Journal
from events.projections.mending import Mender
from events.projections.projection import Projection
from events.projections.rebuild import Outcome, rebuild
from events.redis import keys
from events.redis.clock import Clock, milliseconds
from events.redis.leases import Leases
from events.redis.link import Link

# During a rolling upgrade, replicas of the older release go on writing without the new entries.
SECOND_PASS_AFTER = timedelta(hours=1)
# Few, so that no move waits behind them.
_AT_ONCE = 4
_DONE = b"done"


class Filling:
    """Each partition notes, for each projection, when it was first filled, and later that it is done."""

    def __init__(
        self, link: Link, journal: Journal, leases: Leases, clock: Clock, projections: Sequence[Projection]
    ) -> None:
        self._link = link
        self._journal = journal
        self._leases = leases
        self._clock = clock
        self._projections = projections

    async def fill(self, partition: int) -> AsyncIterator[Outcome]:
        """Does nothing if nothing is owed, or another process is at it. Yields what could not be read."""
        marks, lease = keys.filled(partition), keys.filling_lease(partition)
        found = await self._link.call("HMGET", marks, *(each.name for each in self._projections))
        owed = {
            each: mark for each, mark in zip(self._projections, found, strict=True) if self._is_owed(mark)
        }
        if not owed or not await self._leases.hold(lease):
            return
        mender = Mender(self._link, self._journal, list(owed))
        async for outcomes in rebuild(self._link, mender, partition, _AT_ONCE):
            for outcome in outcomes:
                if outcome.error:
                    yield outcome
            if not await self._leases.hold(lease):
                return
        for projection, mark in owed.items():
            now = milliseconds(self._clock.now())
            await self._link.call("HSET", marks, projection.name, _DONE if mark else now)
        await self._leases.release(lease)

    async def has_filled(self, projection: Projection) -> bool:
        return all(
            [await self._link.call("HEXISTS", keys.filled(each), projection.name) for each in keys.PARTITIONS]
        )

    def _is_owed(self, mark: bytes | None) -> bool:
        if mark is None:
            return True
        return mark != _DONE and int(mark) <= milliseconds(self._clock.now() - SECOND_PASS_AFTER)
