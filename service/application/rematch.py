"""Playing again."""

from domain.deciding.lobby import check_over, rematch_of, returning, seat_of
from domain.game.commands import Join, OfferRematch, Sender
from domain.game.state import Player, State
from domain.views.view import Viewer, view_of
from events.log.commit import Game, Receipt, first_version, new_origin
from events.redis import keys
from service.application.creating import new_seed
from service.application.execute import Submission, execute
from service.application.lobby import Joined
from service.auth import tokens
from service.auth.callers import Caller
from service.context import Context
from service.problems import Problem

_NEWCOMER = Sender("player")


class Rematch(Joined, frozen=True):
    """`host_token` goes to the player who asked first, and is null for the others."""

    host_token: str | None


async def rematch(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> Rematch:
    store = context.store

    def offer(played: Game) -> Submission:
        caller.check_alive(played.state)
        check_over(played.state)
        if played.state.rematch_id is not None:
            return Submission(None, caller.sender)
        # In the same partition, the offer and the new game are one write.
        new_id = keys.new_game_id(keys.partition_of(played.id))
        create = rematch_of(played.state, _player(played.state, caller), new_seed())
        origin = new_origin(played.origin.tenant)
        game = first_version(new_id, origin, create, _NEWCOMER, store.clock.now(), receipt)
        return Submission(OfferRematch(new_id), caller.sender, new_game=game)

    played = await execute(store, game_id, offer)
    assert played.state.rematch_id is not None
    asker = _player(played.state, caller)

    def take_seat(game: Game) -> Submission:
        seated = _seat_kept_for(asker, game.state) is not None
        return Submission(None if seated else Join(returning(asker)), _NEWCOMER, receipt)

    game = await execute(store, played.state.rematch_id, take_seat)
    seat = _seat_kept_for(asker, game.state)
    assert seat is not None
    player = game.state.players[seat]
    if player.token_generation:
        raise Problem("forbidden", "Your token for the rematch has been replaced; use the new one there.")
    view = view_of(game.state, Viewer(player.id))
    host_token = tokens.token_for(game, tokens.HOST) if game.state.rematch_by == asker.id else None
    return Rematch(view, player.id, seat, tokens.first_token(game, player), host_token)


def _player(state: State, caller: Caller) -> Player:
    return state.players[seat_of(state, caller.player_id)]


def _seat_kept_for(asker: Player, state: State) -> int | None:
    return next((seat for seat, player in enumerate(state.players) if player.former_id == asker.id), None)
