"""The feed of all a tenant's games."""

from litestar import get
from msgspec import Struct

from service.application.feed import FeedPage, read_feed
from service.http.documented import Documented
from service.http.guards import OfTenant
from service.http.request import ApiRequest
from service.http.routes.parameters import (
    DEFAULT_PAGE,
    LARGEST_PAGE,
    Cursor,
    Limit,
    Wait,
)


class FeedQuery(Struct):
    cursor: Cursor | None = None
    limit: Limit = DEFAULT_PAGE
    wait: Wait = 0


@get("/v1/feed", guards=[OfTenant(("key",))], doc=Documented(query=FeedQuery, errors=("cursor_expired",)))
async def get_feed(request: ApiRequest) -> FeedPage:
    """Read every version of the tenant's games

    In order within each game, from the oldest kept (7 days) when there is no cursor.
    """
    query = request.read_query(FeedQuery)
    limit = min(query.limit, LARGEST_PAGE)
    async with request.while_connected():
        return await read_feed(request.context, request.user, query.cursor, limit, query.wait)
