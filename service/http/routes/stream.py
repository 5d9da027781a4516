"""Opening a game's event stream, and the tickets that let a browser do so."""

import re
from typing import Annotated

from litestar.types import ASGIApp
from msgspec import Meta, Struct

from events.log.commit import Game
from service.auth import tokens
from service.auth.api_keys import fingerprint_of
from service.auth.callers import Roles
from service.http.endpoint import Operation
from service.http.event_stream import EventStream, message_id, snapshot, update
from service.http.replies import Reply
from service.http.request import Call
from service.http.routes.parameters import After, Nothing, Reveal, viewer_for

_MESSAGE_ID = re.compile(r"([1-9][0-9]{0,8})-\w+")
_CREDENTIAL_HOLDERS: Roles = ("invite", "player", "host", "key")


class StreamQuery(Struct):
    after: After | None = None
    ticket: Annotated[str, Meta(description="Stands in for the Authorization header.")] | None = None
    reveal: Reveal = False


class Ticket(Struct, frozen=True):
    ticket: str


@Operation("GET", "/v1/games/{id}/stream", query=StreamQuery, answer=EventStream, errors=("game_not_over",))
async def stream_game(call: Call) -> ASGIApp:
    """Follow a game as Server-Sent Events

    It opens with a `snapshot`, unless `Last-Event-ID` or else `after` says where to go on from. Each
    version is one `update`. `ping` comes every 15 seconds, and `end` once the game is over and all is
    sent. Take a `snapshot` at any time as the truth: one follows if a failover loses versions.
    """
    query = call.query(StreamQuery)
    latest = await call.store.journal.load(call.game_id)
    caller = call.caller(latest, ticket=query.ticket)
    viewer = viewer_for(caller, latest, query.reveal)

    if last_id := call.header(b"last-event-id"):
        parts = _MESSAGE_ID.fullmatch(last_id)
        had = await _version(call, latest, int(parts[1])) if parts else None
        had = had if had and message_id(had) == last_id else None
    elif query.after == 0:
        first = await call.store.journal.load_at(latest.id, 1)
        opening = update(first, viewer, call.context.renditions)
        return EventStream(call.context, caller, viewer, opening, first, latest)
    else:
        had = await _version(call, latest, query.after) if query.after else None

    if had is latest and latest.state.is_over:
        return Reply(None, 204)
    opening = b"" if had else snapshot(latest, viewer)
    return EventStream(call.context, caller, viewer, opening, had or latest, latest)


@Operation("POST", "/v1/games/{id}/tickets", callers=_CREDENTIAL_HOLDERS, status=201, answer=Ticket)
async def create_ticket(call: Call) -> Reply:
    """Make a ticket for the stream

    A browser's EventSource cannot send headers. The ticket opens this game's stream as the caller and
    does nothing else. It dies with the caller's credential, or after an hour.
    """
    await call.body(Nothing)
    game = await call.store.journal.load(call.game_id)
    caller = call.caller(game, _CREDENTIAL_HOLDERS)
    subject = caller.subject
    if caller.role == "key":
        subject = tokens.key_subject(game, fingerprint_of(call.credential or ""))
    return Reply(Ticket(tokens.ticket_for(game, subject, call.store.clock.now())), 201)


async def _version(call: Call, latest: Game, version: int) -> Game | None:
    if version >= latest.version:
        return latest if version == latest.version else None
    return await call.store.journal.load_at(latest.id, version)
