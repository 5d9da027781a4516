"""Keeping each partition in order: new projections are filled in, and what is too old is let go."""

from collections.abc import Iterable
from datetime import timedelta

from events.log.errors import NoSuchGame
from events.projections.ended import ended_before
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.store import Store
from events.subscriptions.tenant_log import KEPT_FOR
from service.telemetry.logs import log_fault

_PAGE = 100


async def fill_projections(store: Store) -> None:
    for partition in keys.PARTITIONS:
        async for unreadable in store.filling.fill(partition):
            assert unreadable.error
            log_fault("projecting failed", unreadable.error, game=unreadable.game_id)


async def trim_logs(store: Store, tenants: Iterable[str]) -> None:
    for tenant in tenants:
        await store.tenant_log.trim(tenant, store.clock.now() - KEPT_FOR)


async def erase_expired_games(store: Store, retained_for: timedelta) -> None:
    cutoff = store.clock.now() - retained_for
    for partition in keys.PARTITIONS:
        stuck = 0
        while expired := await ended_before(store.link, partition, cutoff, stuck, _PAGE):
            for game_id in expired:
                stuck += not await _erased(store, game_id)


async def _erased(store: Store, game_id: str) -> bool:
    try:
        await store.journal.erase(await store.journal.load(game_id))
    except NoSuchGame:
        await store.mender.mend(game_id, [(keys.ended(keys.partition_of(game_id)), game_id)])
    except StoreUnavailable:
        raise
    except Exception as error:
        log_fault("erasing failed", error, game=game_id)
        return False
    return True
