"""Letting go of what is too old: feed entries, and games past the retention setting."""

from collections.abc import Iterable
from datetime import timedelta

from events.log.journal import NoSuchGame
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.store import Store
from events.subscriptions import tenant_log as feed
from service.application.erasing import erase
from service.telemetry.logs import log_fault

_PAGE = 100


async def trim_feeds(store: Store, tenants: Iterable[str]) -> None:
    for tenant in tenants:
        await store.feed.trim(tenant, store.clock.now() - feed.KEPT_FOR)


async def erase_expired_games(store: Store, retained_for: timedelta) -> None:
    cutoff = store.clock.now() - retained_for
    for partition in keys.PARTITIONS:
        stuck = 0
        while expired := await store.due.ended_before(partition, cutoff, stuck, _PAGE):
            for game_id in expired:
                stuck += not await _erased(store, game_id)


async def _erased(store: Store, game_id: str) -> bool:
    try:
        await erase(store, await store.journal.load(game_id))
    except NoSuchGame:
        await store.due.drop(game_id)
    except StoreUnavailable:
        raise
    except Exception as error:
        log_fault("erasing failed", error, game=game_id)
        return False
    return True
