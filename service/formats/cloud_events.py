"""The pointers of a tenant's log, looked up in their games' streams and dressed as CloudEvents."""

import asyncio
from collections import defaultdict
from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.game.events import PublicEvent
from domain.game.options import Metadata
from domain.game.state import State
from domain.rules.custom_rules import MOST_PLAYERS
from domain.views.secrecy import events_seen
from domain.views.view import SPECTATOR
from events.log.commit import Commit, fold, step
from events.log.journal import Journal
from events.subscriptions.tenant_log import Pointer


class FeedPlayer(Struct, frozen=True):
    seat: int
    external_id: str | None


class FeedData(Struct, frozen=True):
    """`events` are a spectator's. For an erased game only `version`, its last, is filled in."""

    version: int
    events: tuple[PublicEvent, ...]
    metadata: Metadata
    players: list[FeedPlayer]


class CloudEvent(Struct, frozen=True):
    """`subject` is the game's id. `id` is the same each time that one version is read or delivered."""

    specversion: Literal["1.0"]
    id: str
    source: str
    type: Literal["ninetynine.game.updated", "ninetynine.game.erased"]
    subject: str
    time: datetime
    datacontenttype: Literal["application/json"]
    data: FeedData


async def cloud_events(journal: Journal, tenant: str, pointers: list[Pointer]) -> dict[Pointer, CloudEvent]:
    """Pointers into a game that has since been erased lead to nothing."""
    events = {pointer: _erased(tenant, pointer) for pointer in pointers if pointer.erased}
    by_game = defaultdict(list)
    for pointer in pointers:
        if not pointer.erased:
            by_game[pointer.game_id].append(pointer)
    for found in await asyncio.gather(*(_versions(journal, tenant, run) for run in by_game.values())):
        events |= found
    return events


async def _versions(journal: Journal, tenant: str, run: list[Pointer]) -> dict[Pointer, CloudEvent]:
    """`run` points at versions of one game that follow one another."""
    game_id, first = run[0].game_id, run[0].version
    commits, tables = await asyncio.gather(
        journal.commits(game_id, first, run[-1].version - first + 1),
        _tables(journal, game_id, run[-1].version),
    )
    by_version = {commit.version: commit for commit in commits}
    return {
        pointer: _updated(tenant, by_version[pointer.version], tables[min(pointer.version, len(tables)) - 1])
        for pointer in run
        if tables and pointer.version in by_version
    }


async def _tables(journal: Journal, game_id: str, last: int) -> list[State]:
    """The states up to the start, after which the seats are final: a long game needs no replay."""
    commits = await journal.commits(game_id, 1, 1)
    if not commits:
        return []
    game = fold(game_id, None, commits)
    states = [game.state]
    while game.state.status == "waiting" and game.version < last:
        commits = await journal.commits(game_id, game.version + 1, MOST_PLAYERS)
        if not commits:
            return []
        states += [(game := step(game, commit)).state for commit in commits]
    return states


def _updated(tenant: str, commit: Commit, table: State) -> CloudEvent:
    players = [FeedPlayer(seat, player.external_id) for seat, player in enumerate(table.players)]
    data = FeedData(
        commit.version, events_seen(commit.events, table, SPECTATOR), table.options.metadata, players
    )
    event_id = f"{table.id}-{commit.version}-{commit.id}"
    return CloudEvent(
        "1.0",
        event_id,
        _source(tenant),
        "ninetynine.game.updated",
        table.id,
        commit.at,
        "application/json",
        data,
    )


def _erased(tenant: str, pointer: Pointer) -> CloudEvent:
    game_id, data = pointer.game_id, FeedData(pointer.version, (), {}, [])
    event_id = f"{game_id}-erased"
    return CloudEvent(
        "1.0",
        event_id,
        _source(tenant),
        "ninetynine.game.erased",
        game_id,
        pointer.at,
        "application/json",
        data,
    )


def _source(tenant: str) -> str:
    return f"/ninetynine/{tenant}"
