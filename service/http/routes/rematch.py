"""Playing again."""

from domain.deciding.lobby import check_over, rematch_of, returning, seat_of
from domain.game.commands import Join, OfferRematch, Sender
from domain.game.state import Player, State
from domain.views.view import Viewer, view_of
from events.log.commit import Game, first_version, new_origin
from events.redis import keys
from service.application.execute import Order, execute
from service.auth import tokens
from service.auth.callers import Caller
from service.http.endpoint import Operation
from service.http.replies import Reply, created_at
from service.http.request import Call
from service.http.routes.creating import new_seed
from service.http.routes.lobby import Joined
from service.http.routes.parameters import Nothing
from service.problems import Problem

_NEWCOMER = Sender("player")


class Rematch(Joined, frozen=True):
    """`host_token` goes to the player who asked first, and is null for the others."""

    host_token: str | None


@Operation(
    "POST",
    "/v1/games/{id}/rematch",
    callers=("player",),
    status=201,
    answer=Rematch,
    errors=("game_not_over", "game_full", "game_not_waiting"),
    idempotent=True,
)
async def rematch(call: Call) -> Reply:
    """Take a seat in the rematch

    The first call makes one new game, with the same options and bots. Each call seats its caller, once.
    """
    await call.body(Nothing)
    played = await execute(call.store, call.game_id, lambda game: _offer(call, game))
    assert played.state.rematch_id is not None
    caller = call.caller(played)
    asker = _player(played.state, caller)

    def take_seat(game: Game) -> Order:
        seated = _seat_kept_for(asker, game.state) is not None
        return Order(None if seated else Join(returning(asker)), _NEWCOMER, call.receipt(caller))

    game = await execute(call.store, played.state.rematch_id, take_seat)
    seat = _seat_kept_for(asker, game.state)
    assert seat is not None
    player = game.state.players[seat]
    if player.token_generation:
        raise Problem("forbidden", "Your token for the rematch has been replaced; use the new one there.")
    view = view_of(game.state, Viewer(player.id))
    host_token = tokens.token_for(game, tokens.HOST) if game.state.rematch_by == asker.id else None
    return created_at(game.id, Rematch(view, player.id, seat, tokens.first_token(game, player), host_token))


def _offer(call: Call, played: Game) -> Order:
    caller = call.caller(played, ("player",))
    check_over(played.state)
    if played.state.rematch_id is not None:
        return Order(None, caller.sender)
    # In the same partition, the offer and the new game are one write.
    game_id = keys.new_game_id(keys.partition_of(played.id))
    create = rematch_of(played.state, _player(played.state, caller), new_seed())
    origin, now = new_origin(played.origin.tenant), call.store.clock.now()
    game = first_version(game_id, origin, create, _NEWCOMER, now, call.receipt(caller))
    return Order(OfferRematch(game_id), caller.sender, spin_off=game)


def _player(state: State, caller: Caller) -> Player:
    return state.players[seat_of(state, caller.player_id)]


def _seat_kept_for(asker: Player, state: State) -> int | None:
    return next((seat for seat, player in enumerate(state.players) if player.former_id == asker.id), None)
