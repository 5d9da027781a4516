"""Erasing a game, for a caller or for the retention setting."""

from events.log.commit import Game, Receipt
from events.log.journal import NoSuchGame
from events.store import Store


async def erase(store: Store, game: Game, receipt: Receipt | None = None) -> None:
    try:
        # The index entries to remove are those of the latest version, so a move meanwhile means again.
        while not await store.streams.erase(game, receipt):
            game = await store.journal.load(game.id)
    except NoSuchGame:
        pass
    finally:
        store.journal.forget(game.id)
