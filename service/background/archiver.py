"""Moving games that have come to rest to the archive, and sweeping away the objects that no game needs."""

import asyncio
from datetime import datetime, timedelta

from events.archive import litter
from events.archive.archiving import UPLOAD_SECONDS, NotInRedis, archive
from events.archive.bucket import ArchiveUnavailable, Bucket
from events.projections.due import claim
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.store import Store
from service.telemetry import metrics
from service.telemetry.logs import log, log_fault

# A batch takes about ten passes of the event loop, which are long in a busy worker.
_AT_ONCE = 64
_PAUSE_SECONDS = 5
# Then another partition has its turn.
_MOST_BATCHES = 12


class Archiver:
    def __init__(self, store: Store, bucket: Bucket, after: timedelta) -> None:
        self._store = store
        self._bucket = bucket
        self._after = after

    async def tend(self, partition: int) -> None:
        try:
            await litter.sweep(self._store.link, self._bucket, partition)
            for _ in range(_MOST_BATCHES):
                if not await self._move_some(partition):
                    return
        except ArchiveUnavailable as error:
            metrics.ARCHIVED.labels("failed").inc()
            log.warning("archiving failed", reason=str(error))
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _move_some(self, partition: int) -> bool:
        """False once there are no more."""
        cutoff = self._store.clock.now() - self._after
        again = cutoff + timedelta(seconds=UPLOAD_SECONDS)
        game_ids = await claim(self._store.link, keys.resting(partition), cutoff, again, _AT_ONCE)
        outcomes = await asyncio.gather(
            *(self._move(each, cutoff) for each in game_ids), return_exceptions=True
        )
        for game_id, outcome in zip(game_ids, outcomes, strict=True):
            if isinstance(outcome, StoreUnavailable):
                raise outcome
            if outcome is not None:
                log_fault("archiving failed", outcome, game=game_id)
        return len(game_ids) == _AT_ONCE

    async def _move(self, game_id: str, cutoff: datetime) -> None:
        store = self._store
        try:
            if await archive(store.link, self._bucket, store.archive_pacer, game_id, cutoff):
                metrics.ARCHIVED.labels("moved").inc()
        except NotInRedis:
            await store.mender.mend(game_id, [(keys.resting(keys.partition_of(game_id)), game_id)])
