"""The feed of all a tenant's games."""

from msgspec import Struct

from events.subscriptions.tenant_log import read_cursor, write_cursor
from service.application.feed import CloudEvent, read_feed, wait_for_feed
from service.application.waiting import LONGEST_WAIT_SECONDS
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call
from service.http.routes.parameters import DEFAULT_PAGE, LARGEST_PAGE, Cursor, Limit, Wait, bad_cursor


class FeedQuery(Struct):
    cursor: Cursor | None = None
    limit: Limit = DEFAULT_PAGE
    wait: Wait = 0


class FeedPage(Struct, frozen=True):
    """`next` is never null: an empty page means that the caller has everything so far."""

    items: list[CloudEvent]
    next: str


@Operation("GET", "/v1/feed", callers=("key",), query=FeedQuery, answer=FeedPage, errors=("cursor_expired",))
async def get_feed(call: Call) -> Reply:
    """Read every version of the tenant's games

    In order within each game, from the oldest kept (7 days) when there is no cursor.
    """
    tenant = call.tenant_by_key()
    query = call.query(FeedQuery)
    cursor = None if query.cursor is None else read_cursor(tenant, query.cursor)
    if query.cursor is not None and cursor is None:
        raise bad_cursor()
    limit = min(query.limit, LARGEST_PAGE)
    page, cursor = await read_feed(call.store, tenant, cursor, limit)
    if query.wait and not page:
        async with call.held_open():
            seconds = min(query.wait, LONGEST_WAIT_SECONDS)
            page, cursor = await wait_for_feed(call.store, tenant, cursor, limit, seconds)
    return Reply(FeedPage([event for event, _ in page], write_cursor(tenant, cursor)))
