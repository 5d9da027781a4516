"""A tenant's log, as the feed that its key reads."""

import asyncio

from msgspec import Struct

from events.subscriptions.tenant_log import Cursor, Pointer, moved_past, read_cursor, write_cursor
from service.application.waiting import LONGEST_WAIT_SECONDS
from service.auth.callers import Caller
from service.context import Context
from service.formats.cloud_events import CloudEvent, cloud_events
from service.problems import bad_cursor


class FeedPage(Struct, frozen=True):
    """`next` is never null: an empty page means that the caller has everything so far."""

    items: list[CloudEvent]
    next: str


async def read_feed(
    context: Context, caller: Caller, cursor: str | None, limit: int, wait: float
) -> FeedPage:
    tenant = caller.tenant
    position = None if cursor is None else read_cursor(tenant, cursor)
    if cursor is not None and position is None:
        raise bad_cursor()
    deadline = asyncio.get_running_loop().time() + min(wait, LONGEST_WAIT_SECONDS)
    while True:
        position, pointers = await _pointers(context, tenant, position, limit, deadline)
        with context.bounds.reading(caller.party, len(pointers)):
            events = await cloud_events(context.store.journal, tenant, pointers)
        for pointer in pointers:
            position = moved_past(position, pointer)
        # The versions of an erased game are gone, so a page of pointers can lead to nothing.
        if events or not pointers:
            items = [events[pointer] for pointer in pointers if pointer in events]
            return FeedPage(items, write_cursor(tenant, position))


async def _pointers(
    context: Context, tenant: str, position: Cursor | None, limit: int, deadline: float
) -> tuple[Cursor, list[Pointer]]:
    log = context.store.tenant_log
    seconds = deadline - asyncio.get_running_loop().time()
    async with context.store.journal.pacer.in_line(tenant):
        position, pointers = await log.read(tenant, position, limit)
    if pointers or seconds <= 0:
        return position, pointers
    with context.bounds.holding_open(tenant):
        return await log.wait(tenant, position, limit, seconds)
