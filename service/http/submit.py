"""The usual way from a request to a version."""

from domain.game.commands import Command
from events.log.commit import Game
from service.application.execute import Order, execute
from service.auth.callers import Caller, Roles
from service.http.request import Call


async def submit(call: Call, command: Command, allowed: Roles) -> tuple[Game, Caller]:
    callers = []

    def order_for(game: Game) -> Order:
        caller = call.caller(game, allowed)
        callers.append(caller)
        return Order(command, caller.sender, call.receipt(caller, command))

    return await execute(call.store, call.game_id, order_for), callers[-1]
