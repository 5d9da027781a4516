"""Reading what has happened: the events and the summary."""

from datetime import datetime

from msgspec import Struct

from domain.game.events import PublicEvent
from domain.views.secrecy import events_seen
from domain.views.summary import Summary, summarize
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call
from service.http.routes.parameters import (
    DEFAULT_PAGE,
    LARGEST_PAGE,
    After,
    Cursor,
    Limit,
    Reveal,
    bad_cursor,
    is_number,
    viewer_for,
)


class EventsQuery(Struct):
    after: After = 0
    limit: Limit = DEFAULT_PAGE
    cursor: Cursor | None = None
    reveal: Reveal = False


class VersionEvents(Struct, frozen=True, gc=False):
    version: int
    at: datetime
    events: tuple[PublicEvent, ...]


class EventPage(Struct, frozen=True):
    items: list[VersionEvents]
    next: str | None


@Operation("GET", "/v1/games/{id}/events", query=EventsQuery, answer=EventPage, errors=("game_not_over",))
async def list_events(call: Call) -> Reply:
    """List the events, as the caller may see them"""
    query = call.query(EventsQuery)
    game = await call.store.journal.load(call.game_id)
    viewer = viewer_for(call.caller(game), game, query.reveal)
    after = query.after if query.cursor is None else _version_in(query.cursor)
    count = min(query.limit, LARGEST_PAGE, game.version - after)
    commits = await call.store.streams.read(game.id, after + 1, count) if count > 0 else []
    items = [VersionEvents(c.version, c.at, events_seen(c.events, game.state, viewer)) for c in commits]
    has_more = bool(items) and items[-1].version < game.version
    return Reply(EventPage(items, str(items[-1].version) if has_more else None))


@Operation("GET", "/v1/games/{id}/summary", answer=Summary)
async def get_summary(call: Call) -> Reply:
    """Fetch the standings and the rounds, so far or final"""
    game = await call.store.journal.load(call.game_id)
    call.caller(game)
    commits = await call.store.journal.history(game)
    return Reply(summarize(game.state, (event for commit in commits for event in commit.events)))


def _version_in(cursor: str) -> int:
    if not is_number(cursor):
        raise bad_cursor()
    return int(cursor)
