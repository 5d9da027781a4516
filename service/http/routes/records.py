"""Exporting and importing portable records."""

import anyio
import anyio.to_process
from msgspec import Struct

from domain.deciding.lobby import check_over
from domain.records.record import Record, record_of
from domain.views.view import SPECTATOR, View, view_of
from events.log.commit import new_origin
from service.application.importing import prepare_import
from service.application.retries import store_once
from service.auth import tokens
from service.formats.record_text import LARGEST_RECORD
from service.http.endpoint import Operation
from service.http.replies import Reply, created_at
from service.http.request import Call

_VERIFIERS = anyio.CapacityLimiter(2)


class ImportedGame(Struct, frozen=True):
    game: View
    host_token: str


@Operation("GET", "/v1/games/{id}/record", answer=Record, errors=("game_not_over",))
async def export_record(call: Call) -> Reply:
    """Export the record of a game that is over"""
    game = await call.store.journal.load(call.game_id)
    call.caller(game)
    check_over(game.state)
    return Reply(record_of(game.state, await call.store.journal.history(game)))


@Operation(
    "POST",
    "/v1/records",
    callers=("spectator", "key"),
    body=Record,
    status=201,
    answer=ImportedGame,
    errors=("invalid_record", "unsupported_record"),
    idempotent=True,
)
async def import_record(call: Call) -> Reply:
    """Import a record as a new game

    Every command is decided again. That proves the game legal, not authentic, so it stays out of lists,
    the feed and webhooks. A service with API keys needs one here.
    """
    tenant, caller = call.tenant()
    raw = await call.raw_body(LARGEST_RECORD)
    store, receipt = call.store, call.receipt(caller, raw)

    async def make(game_id: str) -> bool:
        origin = new_origin(tenant, imported_at=store.clock.now())
        game, entries = await anyio.to_process.run_sync(
            prepare_import, raw, game_id, origin, limiter=_VERIFIERS, cancellable=True
        )
        if stored := await store.streams.import_(game, entries, receipt):
            store.journal.remember(game)
        return stored

    game = await store.journal.load(await store_once(store, receipt, make))
    # A retry gets the first answer, though a token may have been replaced since.
    if game.version > game.state.ended_in:
        game = await store.journal.load_at(game.id, game.state.ended_in)
    return created_at(
        game.id, ImportedGame(view_of(game.state, SPECTATOR), tokens.token_for(game, tokens.HOST))
    )
