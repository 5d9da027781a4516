"""Holding an answer back until there is something to say."""

from collections.abc import Callable

from domain.game.legal_moves import legal_moves
from events.log.commit import Game
from service.auth.callers import Caller
from service.context import Context

LONGEST_WAIT_SECONDS = 60


async def wait_for(
    context: Context, game: Game, caller: Caller, seconds: float, after: int | None = None
) -> Game:
    """Until the version passes `after`; without it, until the caller can move or the game is over."""
    is_ready = _readiness(caller, after)
    if seconds and not is_ready(game):
        with context.bounds.holding_open(caller.party):
            game = await context.live.until(game, is_ready, min(seconds, LONGEST_WAIT_SECONDS))
        caller.check_alive(game.state)
        await context.door.check_still_logged_in(caller)
    return game


def _readiness(caller: Caller, after: int | None) -> Callable[[Game], bool]:
    def is_ready(game: Game) -> bool:
        state = game.state
        if caller.is_dead_in(state):
            return True
        if after is not None:
            return state.version > after
        seat = state.seat_of(caller.player_in(state))
        return state.is_over or (seat is not None and bool(legal_moves(state, seat)))

    return is_ready
