"""Reading what has happened: the events and the summary."""

from datetime import datetime

from msgspec import Struct

from domain.game.events import PublicEvent
from domain.views.secrecy import events_seen
from domain.views.summary import Summary, summarize
from service.application.watching import latest_for
from service.auth.callers import Caller
from service.context import Context


class VersionEvents(Struct, frozen=True, gc=False):
    version: int
    at: datetime
    events: tuple[PublicEvent, ...]


class EventPage(Struct, frozen=True):
    items: list[VersionEvents]
    next: str | None


async def list_events(
    context: Context, game_id: str, caller: Caller, *, after: int, limit: int, reveal: bool
) -> EventPage:
    game = await latest_for(context, game_id, caller)
    viewer = caller.viewer_of(game.state, reveal)
    count = min(limit, game.version - after)
    commits = await context.store.journal.commits(game.id, after + 1, count) if count > 0 else []
    items = [VersionEvents(c.version, c.at, events_seen(c.events, game.state, viewer)) for c in commits]
    has_more = bool(items) and items[-1].version < game.version
    return EventPage(items, str(items[-1].version) if has_more else None)


async def get_summary(context: Context, game_id: str, caller: Caller) -> Summary:
    game = await latest_for(context, game_id, caller)
    commits = await context.store.journal.history(game)
    return summarize(game.state, (event for commit in commits for event in commit.events))
