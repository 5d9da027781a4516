"""Exporting and importing portable records."""

import anyio
import anyio.to_process
from msgspec import Struct

from domain.deciding.lobby import check_over
from domain.records.record import Record, record_of
from domain.views.view import SPECTATOR, View, view_of
from events.log.commit import Receipt, new_origin
from service.application.retries import store_once
from service.application.verifying import prepare_import
from service.application.watching import latest_for
from service.auth import tokens
from service.auth.callers import Caller
from service.context import Context

_VERIFIERS = anyio.CapacityLimiter(2)


class ImportedGame(Struct, frozen=True):
    game: View
    host_token: str


async def export_record(context: Context, game_id: str, caller: Caller) -> Record:
    game = await latest_for(context, game_id, caller)
    check_over(game.state)
    return record_of(game.state, await context.store.journal.history(game))


async def import_record(
    context: Context, caller: Caller, raw: bytes, receipt: Receipt | None
) -> ImportedGame:
    store = context.store

    async def make(game_id: str) -> bool:
        origin = new_origin(caller.tenant, imported_at=store.clock.now())
        game, entries = await anyio.to_process.run_sync(
            prepare_import, raw, game_id, origin, limiter=_VERIFIERS, cancellable=True
        )
        return await store.journal.import_(game, entries, receipt)

    game = await store.journal.load(await store_once(store, receipt, make))
    # A retry gets the first answer, though a token may have been replaced since.
    if game.version > game.state.ended_in:
        game = await store.journal.load_at(game.id, game.state.ended_in)
    return ImportedGame(view_of(game.state, SPECTATOR), tokens.token_for(game, tokens.HOST))
