"""Holding an answer back until there is something to say."""

from collections.abc import Callable

from domain.game.legal_moves import legal_moves
from events.log.commit import Game
from service.auth.callers import Caller, check_alive
from service.http.request import Call

LONGEST_WAIT_SECONDS = 60


async def wait_for(call: Call, game: Game, caller: Caller, seconds: float, after: int | None = None) -> Game:
    """Until the version passes `after`; without it, until the caller can move or the game is over."""
    is_ready = _readiness(caller, after)
    if seconds and not is_ready(game):
        async with call.held_open():
            game = await call.store.live.until(game, is_ready, min(seconds, LONGEST_WAIT_SECONDS))
        check_alive(caller, game.state)
    return game


def _readiness(caller: Caller, after: int | None) -> Callable[[Game], bool]:
    def is_ready(game: Game) -> bool:
        state = game.state
        if caller.is_dead_in(state):
            return True
        if after is not None:
            return state.version > after
        seat = state.seat_of(caller.player_id)
        return state.is_over or (seat is not None and bool(legal_moves(state, seat)))

    return is_ready
