"""Listing, viewing and erasing games."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.deciding.lobby import check_over
from domain.game.options import ExternalId
from domain.game.state import Status
from domain.views.view import View, view_of
from events.log.commit import Game
from events.log.journal import NoSuchGame
from events.projections.lists import is_list_cursor
from events.projections.projection import ListedGame
from events.redis import keys
from service.application.erasing import erase
from service.application.retries import receipted_game
from service.application.waiting import wait_for
from service.auth.callers import Caller, key_caller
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
    Wait,
    bad_cursor,
    viewer_for,
)
from service.problems import Problem


class ListQuery(Struct):
    status: Status | None = None
    external_id: (
        Annotated[ExternalId, Meta(description="Only this player's games. Needs the key.")] | None
    ) = None
    limit: Limit = DEFAULT_PAGE
    cursor: Cursor | None = None


class GamePage(Struct, frozen=True):
    items: list[ListedGame]
    next: str | None


class ViewQuery(Struct):
    version: Annotated[int, Meta(ge=1, description="The view as it was at this version.")] | None = None
    wait: Wait = 0
    after: After | None = None
    reveal: Reveal = False


@Operation("GET", "/v1/games", callers=("spectator", "key"), query=ListQuery, answer=GamePage)
async def list_games(call: Call) -> Reply:
    """List games, newest first

    With a key, all of the tenant's games. On a service with no keys, the public ones.
    """
    tenant, caller = call.tenant()
    query = call.query(ListQuery)
    if query.external_id is not None:
        call.check_key(caller)
    if query.cursor is not None and not is_list_cursor(query.cursor):
        raise bad_cursor()
    limit = min(query.limit, LARGEST_PAGE)
    games, cursor = await call.store.listing.page(
        tenant, query.status, query.external_id, query.cursor, limit
    )
    return Reply(GamePage(games, cursor))


@Operation("GET", "/v1/games/{id}", query=ViewQuery, answer=View, errors=("game_not_over",))
async def get_game(call: Call) -> Reply:
    """Fetch the caller's view

    `wait` holds the answer until the caller has a legal move or the game is over; with `after`, until
    the version passes it.
    """
    query = call.query(ViewQuery)
    game = await call.store.journal.load(call.game_id)
    caller = call.caller(game)
    viewer = viewer_for(caller, game, query.reveal)
    if query.version is None:
        game = await wait_for(call, game, caller, query.wait, query.after)
    elif query.version > game.version:
        raise Problem("not_found", f"The game has only reached version {game.version}.")
    elif query.version < game.version:
        game = await call.store.journal.load_at(game.id, query.version)

    etag = _etag(game, caller, query.reveal)
    headers = (b"etag", etag.encode()), (b"cache-control", b"private, no-cache"), (b"vary", b"Authorization")
    held = {tag.strip().removeprefix("W/") for tag in (call.header(b"if-none-match") or "").split(",")}
    if held & {etag, "*"}:
        return Reply(None, 304, headers)
    return Reply(view_of(game.state, viewer), 200, headers)


@Operation(
    "DELETE",
    "/v1/games/{id}",
    callers=("host", "key"),
    status=204,
    errors=("game_not_over",),
    idempotent=True,
)
async def erase_game(call: Call) -> Reply:
    """Erase a game

    The host may once it is over, and the key at any time.
    """
    # With the game goes the secret that checks its tokens, so the receipt is tied to the token itself.
    tenant = call.key_tenant
    receipt = call.receipt(key_caller(tenant) if tenant else Caller("host", call.credential or ""))
    try:
        game = await call.store.journal.load(call.game_id)
    except NoSuchGame:
        partition = keys.partition_of(call.game_id) if keys.is_game_id(call.game_id) else None
        if partition is None or not await receipted_game(call.store, partition, receipt):
            raise
    else:
        if call.caller(game, ("host", "key")).role == "host":
            check_over(game.state)
        await erase(call.store, game, receipt)
    return Reply(None, 204)


def _etag(game: Game, caller: Caller, reveal: bool) -> str:
    viewer = caller.player_id or ("key" if caller.role == "key" else "all")
    return f'"{game.version}-{game.commit.id}-{viewer}{"-revealed" if reveal else ""}"'
