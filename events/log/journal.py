"""Games rebuilt from their streams, with a cache that can be dropped at any time."""

from collections.abc import AsyncIterator, Callable

from lru import LRU

from events.log.commit import Commit, Game, fold
from events.log.stored_format import Decoder, decode_all, decode_to_fold
from events.log.streams import PAGE, HistoryLost, Streams
from events.redis import keys
from events.redis.link import StoreUnavailable

CACHED_GAMES = 10_000


class NoSuchGame(Exception):
    pass


class Journal:
    def __init__(self, streams: Streams, cached_games: int = CACHED_GAMES) -> None:
        self._streams = streams
        self._cache: LRU[str, Game] = LRU(cached_games)
        # Told of each write by this process: the new version, or None if it is gone or in doubt.
        self.observers: list[Callable[[str, Game | None], None]] = []

    def recall(self, game_id: str) -> Game | None:
        """Perhaps out of date: good for an append, which checks it, and never for an answer."""
        return self._cache.get(game_id)

    async def load(self, game_id: str, known: Game | None = None) -> Game:
        """The latest version. Only what follows the cached or `known` one is read."""
        try:
            game = await self._fold(game_id, self._cache.get(game_id) or known, None)
        except HistoryLost:
            self._cache.pop(game_id, None)
            game = await self._fold(game_id, None, None)
        self._cache[game_id] = game
        return game

    async def load_at(self, game_id: str, version: int) -> Game:
        game = await self._fold(game_id, None, version)
        if game.version != version:
            raise HistoryLost
        return game

    async def history(self, game: Game, since: Commit | None = None) -> list[Commit]:
        """Every commit up to `game`'s own: from the first, or from `since`, which is included."""
        commits = [since] if since else []
        async for page in self._pages(game.id, since, max(game.version, since.version if since else 0)):
            commits += page
        if not commits or commits[-1].id != game.commit.id:
            raise HistoryLost
        return commits

    async def append(self, before: Game, after: Game, spin_off: Game | None = None) -> bool:
        try:
            appended = await self._streams.append(before, after, spin_off)
        except StoreUnavailable:
            self.forget(after.id)
            raise
        if appended:
            self.remember(after)
            if spin_off:
                self.remember(spin_off)
        return appended

    def remember(self, game: Game) -> None:
        self._cache[game.id] = game
        for observer in self.observers:
            observer(game.id, game)

    def forget(self, game_id: str) -> None:
        self._cache.pop(game_id, None)
        for observer in self.observers:
            observer(game_id, None)

    async def _fold(self, game_id: str, game: Game | None, last: int | None) -> Game:
        if keys.is_game_id(game_id):
            async for page in self._pages(game_id, game.commit if game else None, last, decode_to_fold):
                game = fold(game_id, game, page)
        if game is None:
            raise NoSuchGame
        return game

    async def _pages(
        self, game_id: str, after: Commit | None, last: int | None, decode: Decoder = decode_all
    ) -> AsyncIterator[list[Commit]]:
        """In pages, so that other requests get their turn during a long replay."""
        while count := PAGE if last is None else min(PAGE, last - (after.version if after else 0)):
            page = await self._streams.read_after(game_id, after, count, decode)
            if page:
                yield page
            if len(page) < count:
                return
            after = page[-1]
