import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from events.store import Store


def trim_all_so_far(tenant):
    """Does to a tenant's feed what seven days would."""

    async def trim():
        store = Store(tenant.api.settings["redis_url"])
        await store.feed.trim(tenant.name, datetime.now(UTC) + timedelta(hours=1))
        await store.link.close()

    # On a thread of its own, since a browser test may have left an event loop running on this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, trim()).result()
