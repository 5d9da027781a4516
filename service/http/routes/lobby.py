"""Joining, leaving, starting and aborting, and replacing a player's token."""

from msgspec import Struct

from domain.deciding.lobby import seat_of
from domain.game.commands import Abort, Join, Leave, ReplaceToken, Sender, Start
from domain.views.view import View, Viewer, view_of
from events.log.commit import Game
from service.application.execute import Order, execute
from service.auth import tokens
from service.auth.callers import ANYONE, Roles, check_alive, check_role
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call
from service.http.routes.parameters import NewPlayer, Nothing, player_id_in
from service.http.submit import submit
from service.problems import Problem

_HOSTS: Roles = ("host", "key")


class Joined(Struct, frozen=True):
    """`game` is the new player's view. For a bot it is a spectator's, and `token` is null."""

    game: View
    id: int
    seat: int
    token: str | None


class NewToken(Struct, frozen=True):
    token: str


@Operation(
    "POST",
    "/v1/games/{id}/players",
    callers=("spectator", "invite", "host", "key"),
    body=NewPlayer,
    examples={"person": {"name": "Grace"}, "bot": {"bot": "greedy"}},
    status=201,
    answer=Joined,
    errors=("game_full", "game_not_waiting"),
    idempotent=True,
)
async def join_game(call: Call) -> Reply:
    """Join a game

    Anyone may join a public game; any other takes the invite token. Only the host adds a bot.
    """
    entrant = (await call.body(NewPlayer)).entrant()

    def order_for(game: Game) -> Order:
        guests = ANYONE if game.state.options.visibility == "public" else ("invite", *_HOSTS)
        caller = call.caller(game, _HOSTS if entrant.bot else guests)
        if entrant.external_id is not None:
            call.check_key(caller)
        return Order(Join(entrant), Sender(caller.sender.by), call.receipt(caller, entrant))

    game = await execute(call.store, call.game_id, order_for)
    seat, player = len(game.state.players) - 1, game.state.players[-1]
    view = view_of(game.state, Viewer(None if player.bot else player.id))
    return Reply(Joined(view, player.id, seat, tokens.first_token(game, player)), 201)


@Operation(
    "DELETE",
    "/v1/games/{id}/players/{player_id}",
    callers=("player", *_HOSTS),
    status=204,
    errors=("game_not_waiting",),
    idempotent=True,
)
async def leave_game(call: Call) -> Reply:
    """Leave a waiting game

    The player's token dies, and later seats move down. The host may remove anyone.
    """

    def order_for(game: Game) -> Order:
        caller = call.claimed_caller(game)
        receipt = call.receipt(caller)
        # Leaving kills the token, and a retry must still get its answer.
        if not (receipt and receipt.key in game.used_keys):
            check_alive(caller, game.state)
        check_role(caller, ("player", *_HOSTS))
        if caller.player_id not in (None, player_id_in(call)):
            raise Problem("forbidden", "A player may remove only themselves; the host may remove anyone.")
        return Order(Leave(player_id_in(call)), caller.sender, receipt)

    await execute(call.store, call.game_id, order_for)
    return Reply(None, 204)


@Operation(
    "POST",
    "/v1/games/{id}/start",
    callers=_HOSTS,
    answer=View,
    errors=("game_not_waiting", "too_few_players"),
    idempotent=True,
)
async def start_game(call: Call) -> Reply:
    """Start a game before its table is full"""
    await call.body(Nothing)
    game, caller = await submit(call, Start(), _HOSTS)
    return Reply(view_of(game.state, caller.viewer()))


@Operation(
    "POST", "/v1/games/{id}/abort", callers=_HOSTS, answer=View, errors=("game_not_active",), idempotent=True
)
async def abort_game(call: Call) -> Reply:
    """Abort a game

    The host may while it waits, or once a turn with no clock is 10 minutes old. The key may at any time.
    """
    await call.body(Nothing)
    game, caller = await submit(call, Abort(), _HOSTS)
    return Reply(view_of(game.state, caller.viewer()))


@Operation(
    "POST",
    "/v1/games/{id}/players/{player_id}/token",
    callers=("key",),
    status=201,
    answer=NewToken,
    errors=("illegal_move",),
    idempotent=True,
)
async def replace_token(call: Call) -> Reply:
    """Replace a player's token

    The old one dies, with its tickets and open streams.
    """
    await call.body(Nothing)

    def order_for(game: Game) -> Order:
        caller = call.caller(game)
        call.check_key(caller)
        return Order(ReplaceToken(player_id_in(call)), caller.sender, call.receipt(caller))

    game = await execute(call.store, call.game_id, order_for)
    player = game.state.players[seat_of(game.state, player_id_in(call))]
    return Reply(NewToken(tokens.token_for(game, tokens.player_subject(player))), 201)
