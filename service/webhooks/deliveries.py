"""Delivering webhooks. Each is its own reader of the feed, so a dead receiver delays nobody else."""

import asyncio
import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from events.redis.link import StoreUnavailable
from events.subscriptions.tenant_log import CursorExpired
from events.webhooks.registry import DeliveryFailure, Progress, Webhook
from service.application.feed import CloudEvent, wait_for_feed
from service.background.repeating import cancel, repeat
from service.context import Context
from service.telemetry import metrics
from service.telemetry.logs import log
from service.webhooks.receiver import DeliveryFailed, Receiver

_LEASE_RENEWAL_SECONDS = 1.0
_LONGEST_BACKOFF_SECONDS = 300
_FEED_WAIT_SECONDS = 60
_PAGE = 100


class Deliveries:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._delivering: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            await repeat(self._renew_leases, _LEASE_RENEWAL_SECONDS)
        finally:
            await cancel(list(self._delivering.values()))
            # Another process can then take over at once, and not only when the leases run out.
            with suppress(StoreUnavailable):
                await asyncio.gather(*map(self._store.webhooks.release, self._delivering))

    async def _renew_leases(self) -> None:
        store, tenants = self._store.webhooks, self._context.api_keys.tenants
        webhooks = [webhook for webhook in await store.all() if webhook.tenant in tenants]
        holds = await asyncio.gather(*(store.hold(webhook.id) for webhook in webhooks))
        held = {webhook.id: webhook for webhook, holds_it in zip(webhooks, holds, strict=True) if holds_it}
        await cancel([self._delivering.pop(lost) for lost in self._delivering.keys() - held.keys()])
        for new in held.keys() - self._delivering.keys():
            self._delivering[new] = asyncio.create_task(self._deliver_for_ever(held[new]))

    async def _deliver_for_ever(self, webhook: Webhook) -> None:
        async with Receiver(webhook, self._context.url_guard) as receiver:
            await repeat(partial(self._deliver_until_failure, webhook, receiver), _LEASE_RENEWAL_SECONDS / 10)

    async def _deliver_until_failure(self, webhook: Webhook, receiver: Receiver) -> None:
        store = self._store
        progress = await store.webhooks.progress(webhook.id)
        if progress and progress.retry_at:
            await asyncio.sleep((progress.retry_at - store.clock.now()).total_seconds())
        while progress and not store.listener.closing:
            progress = await self._deliver_page(webhook, receiver, progress)

    async def _deliver_page(
        self, webhook: Webhook, receiver: Receiver, progress: Progress
    ) -> Progress | None:
        """None means that the work must start again from the saved progress."""
        store = self._store
        try:
            page, end = await wait_for_feed(store, webhook.tenant, progress.cursor, _PAGE, _FEED_WAIT_SECONDS)
        except CursorExpired:
            await self._fail(webhook, replace(progress, cursor=None), "events left the feed undelivered")
            return None
        for event, cursor in page:
            if _is_wanted(event, webhook):
                # Since the page was read, the webhook may have been removed or the game erased.
                is_held, is_kept = await asyncio.gather(
                    store.webhooks.hold(webhook.id, progress), store.streams.read(event.subject, 1, 1)
                )
                if not (is_held and is_kept and await self._post(webhook, receiver, progress, event)):
                    return None
            progress = Progress(cursor, last_failure=progress.last_failure)
        progress = Progress(end, last_failure=progress.last_failure)
        return progress if await store.webhooks.hold(webhook.id, progress) else None

    async def _post(
        self, webhook: Webhook, receiver: Receiver, progress: Progress, event: CloudEvent
    ) -> bool:
        try:
            await receiver.post(event)
        except DeliveryFailed as failure:
            await self._fail(webhook, progress, str(failure))
            return False
        metrics.DELIVERIES.labels("delivered").inc()
        return True

    async def _fail(self, webhook: Webhook, progress: Progress, reason: str) -> None:
        metrics.DELIVERIES.labels("failed").inc()
        log.warning("webhook delivery failed", webhook=webhook.id, tenant=webhook.tenant, reason=reason)
        now = self._store.clock.now()
        seconds = min(2 ** min(progress.failures, 20), _LONGEST_BACKOFF_SECONDS) * random.uniform(0.8, 1.1)
        retry_at = now + timedelta(seconds=seconds)
        failed = Progress(progress.cursor, progress.failures + 1, retry_at, DeliveryFailure(now, reason))
        await self._store.webhooks.hold(webhook.id, failed)


def _is_wanted(event: CloudEvent, webhook: Webhook) -> bool:
    return any(each.__struct_config__.tag in webhook.events for each in event.data.events)
