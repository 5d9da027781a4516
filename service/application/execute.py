"""The loop that every command goes through: load, decide, append, and on a conflict again."""

from collections.abc import Callable

from msgspec import Struct

from domain.game.commands import Command, Sender
from domain.refusal import Refusal
from events.log.commit import Game, Receipt, next_version
from events.redis.link import StoreUnavailable
from events.store import Store
from service.application.retries import first_answer
from service.problems import Problem
from service.telemetry import metrics

# Each conflict means that another command succeeded, so this is reached only in a stampede.
_MOST_ATTEMPTS = 100


class Order(Struct, frozen=True, gc=False):
    """No command means that there is nothing to do. `spin_off` is a new game to store with the version."""

    command: Command | None
    sender: Sender
    receipt: Receipt | None = None
    spin_off: Game | None = None


async def execute(store: Store, game_id: str, order_for: Callable[[Game], Order]) -> Game:
    """Returns the game at the version that the order made, now or when it was first given."""
    journal = store.journal
    # A cached game saves a round trip. The append checks it; any other answer needs a fresh one.
    cached = journal.recall(game_id)
    for _ in range(_MOST_ATTEMPTS):
        game, is_fresh = (cached, False) if cached else (await journal.load(game_id), True)
        cached = None
        try:
            order = order_for(game)
            if order.receipt and order.receipt.key in game.used_keys:
                if is_fresh:
                    return await first_answer(journal, game, order.receipt)
                continue
            after = game
            if order.command:
                after = next_version(game, order.command, order.sender, store.clock.now(), order.receipt)
        except (Refusal, Problem):
            if is_fresh:
                raise
            continue
        if after is game:
            if is_fresh:
                return game
        elif await journal.append(game, after, order.spin_off):
            metrics.versions_by(order.sender.by).inc()
            return after
        else:
            metrics.CONFLICTS.inc()
    raise StoreUnavailable("too many writers on this game")
