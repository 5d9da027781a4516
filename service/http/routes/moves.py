"""Making a move."""

from msgspec import Struct

from domain.game.commands import Move
from domain.game.events import Event, PublicEvent
from domain.views.secrecy import events_seen
from domain.views.view import View, view_of
from events.log.commit import Game
from events.log.journal import NoSuchGame
from events.log.streams import HistoryLost
from events.redis.link import StoreUnavailable
from service.application.waiting import wait_for
from service.auth.callers import Caller
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call
from service.http.routes.parameters import Wait
from service.http.submit import submit
from service.problems import Problem


class MoveQuery(Struct):
    wait: Wait = 0


class MoveResult(Struct, frozen=True, gc=False):
    """`version` is the move's own. `events` runs from it up to `game`."""

    version: int
    events: tuple[PublicEvent, ...]
    game: View


@Operation(
    "POST",
    "/v1/games/{id}/moves",
    callers=("player",),
    query=MoveQuery,
    body=Move,
    examples={
        "play": {"type": "play", "turn": 1, "card": "AS", "value": 11, "announce": 11},
        "impose": {"type": "impose", "turn": 30, "rule": "five_twenty"},
        "invent": {
            "type": "impose",
            "turn": 30,
            "rule": "custom",
            "cards": {"8": {"add": [0], "turn": "skip"}},
        },
        "say": {"type": "say", "text": "Good luck"},
        "resign": {"type": "resign"},
    },
    answer=MoveResult,
    errors=(
        "stale_turn",
        "not_your_turn",
        "no_draw_owed",
        "game_not_active",
        "invalid_rules",
        "card_not_in_hand",
        "over_limit",
        "wrong_announcement",
        "announcement_required",
        "value_required",
        "next_seat_required",
        "illegal_move",
    ),
    idempotent=True,
)
async def make_move(call: Call) -> Reply:
    """Make a move

    Any entry of `you.legal_moves` can be sent as it is. With `wait`, the answer is held until the
    caller can move again or the game is over.
    """
    query = call.query(MoveQuery)
    moved, caller = await submit(call, await call.body(Move), ("player",))
    viewer = caller.viewer()
    if query.wait:
        try:
            game, events = await _what_follows(call, moved, caller, query.wait)
            seen = events_seen(events, game.state, viewer)
            return Reply(MoveResult(moved.version, seen, view_of(game.state, viewer)))
        except HistoryLost:
            raise
        # Unless a failover took it, the move is stored, and a failed wait must not make it look refused.
        except (Problem, NoSuchGame, StoreUnavailable):
            pass
    return Reply(MoveResult(moved.version, *call.context.renditions.seen_by(viewer, moved)))


async def _what_follows(
    call: Call, moved: Game, caller: Caller, seconds: float
) -> tuple[Game, tuple[Event, ...]]:
    journal = call.store.journal
    # A retried move can be long past, and its view would list moves that are no longer legal.
    start = moved if journal.recall(moved.id) is moved else await journal.load(moved.id)
    game = await wait_for(call, start, caller, seconds)
    if game.parent_id == moved.commit.id:
        return game, moved.commit.events + game.commit.events
    commits = await journal.history(game, since=moved.commit)
    return game, tuple(event for commit in commits for event in commit.events)
