"""The index entries that a game has at each version, and the writes that lead from one set to the next."""

from datetime import datetime

import msgspec
from msgspec import Struct

from domain.deciding.due import due_at
from domain.game.options import BotName, Metadata
from domain.game.state import State, Status
from events.log.commit import Game
from events.redis import keys
from events.redis.clock import milliseconds
from events.redis.link import Argument

# A command, its key, and its other arguments.
Write = tuple[str, str, tuple[Argument, ...]]


class ListedPlayer(Struct, frozen=True):
    seat: int
    name: str
    bot: BotName | None


class ListedGame(Struct, frozen=True):
    """A game in a list. `rules` is the name of its base preset, and `winner` a seat."""

    id: str
    status: Status
    rules: str
    players: list[ListedPlayer]
    max_players: int
    winner: int | None
    metadata: Metadata
    created_at: datetime


def index_writes(before: Game | None, after: Game | None) -> list[Write]:
    """None stands for no game: before it is created, or after it is erased."""
    game = after or before
    assert game is not None
    partition = keys.partition_of(game.id)
    due = due_at(after.state) if after else None
    writes: list[Write] = [
        ("ZADD", keys.due(partition), (milliseconds(due), game.id))
        if due
        else ("ZREM", keys.due(partition), (game.id,))
    ]
    if before and after and _standing(before.state) == _standing(after.state):
        return writes

    old, new = _members(before), _members(after)
    writes += [("ZREM", key, (member,)) for key, _, member in old - new]
    writes += [("ZADD", key, (score, member)) for key, score, member in new - old]
    if after and _is_listed(after):
        writes.append(("HSET", keys.rows(partition), (game.id, msgspec.json.encode(row_of(after.state)))))
    elif _is_listed(game):
        writes.append(("HDEL", keys.rows(partition), (game.id,)))
    return writes


def list_position(state: State) -> str:
    """Sorts as text by creation time, and is unique, so it serves as a cursor."""
    return f"{milliseconds(state.created_at):012x}{state.id}"


def _standing(state: State) -> tuple[object, ...]:
    """Changes whenever a game's row or lists do, which a move seldom causes."""
    return state.status, state.last_player_id, len(state.players)


def _members(game: Game | None) -> set[tuple[str, int, str]]:
    if game is None:
        return set()
    state, partition = game.state, keys.partition_of(game.id)
    members = set()
    if state.ended_at:
        members.add((keys.ended(partition), milliseconds(game.origin.imported_at or state.ended_at), game.id))
    if _is_listed(game):
        members |= {
            (keys.listing(partition, game.origin.tenant, status, external_id), 0, list_position(state))
            for status in (None, state.status)
            for external_id in (None, *(player.external_id for player in state.players))
        }
    return members


def _is_listed(game: Game) -> bool:
    """A key lists all of its tenant's games. An open service has no key, and lists the public ones."""
    public = game.state.options.visibility == "public"
    return not game.state.imported and (public or game.origin.tenant != keys.OPEN_TENANT)


def row_of(state: State) -> ListedGame:
    return ListedGame(
        id=state.id,
        status=state.status,
        rules=state.rules.base,
        players=[ListedPlayer(seat, player.name, player.bot) for seat, player in enumerate(state.players)],
        max_players=state.options.max_players,
        winner=state.winner,
        metadata=state.options.metadata,
        created_at=state.created_at,
    )
