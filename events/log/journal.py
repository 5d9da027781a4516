"""The one way to read and write a game's history, with a cache that can be dropped at any time."""

from collections.abc import AsyncIterator, Callable, Sequence

from lru import LRU

from events.log.commit import Commit, Game, Receipt, fold
from events.log.errors import HistoryLost, NoSuchGame
from events.log.stored_format import Decoder, Fields, commit_id_of, decode_all, decode_to_fold
from events.log.streams import Streams
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.redis.writes import Write

CACHED_GAMES = 10_000
PAGE = 250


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

    async def load_in_passing(self, game_id: str, known: Game | None = None) -> Game:
        """As `load`, for a walk over all games, which must not push those in play out of the cache."""
        try:
            return await self._fold(game_id, known, None)
        except HistoryLost:
            return await self._fold(game_id, None, None)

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

    async def commits(self, game_id: str, first: int, count: int) -> list[Commit]:
        """Those that there are, from version `first`."""
        return decode_all(await self._streams.read(game_id, first, count))

    async def commits_after(
        self, game_id: str, known: Commit | None, count: int, decode: Decoder = decode_all
    ) -> list[Commit]:
        """Raises HistoryLost if `known` is no longer part of the history."""
        if known is None:
            return decode(await self._streams.read(game_id, 1, count))
        entries = await self._streams.read(game_id, known.version, count + 1)
        if not entries or commit_id_of(entries[0]) != known.id:
            raise HistoryLost
        return decode(entries[1:])

    async def create(self, game: Game, receipt: Receipt | None = None) -> bool:
        """False if the receipt is taken."""
        if created := await self._streams.create(game, receipt):
            self._remember(game)
        return created

    async def import_(self, game: Game, entries: Sequence[Fields], receipt: Receipt | None = None) -> bool:
        """False if the receipt is taken."""
        if imported := await self._streams.import_(game, entries, receipt):
            self._remember(game)
        return imported

    async def append(self, before: Game, after: Game, new_game: Game | None = None) -> bool:
        """False if `before` is not the latest. A `new_game` of the same partition is stored with it."""
        try:
            appended = await self._streams.append(before, after, new_game)
        except StoreUnavailable:
            self.forget(after.id)
            raise
        if appended:
            self._remember(after)
            if new_game:
                self._remember(new_game)
        return appended

    async def erase(self, game: Game, receipt: Receipt | None = None) -> None:
        try:
            # The entries to remove are those of the latest version, so a move meanwhile means again.
            while not await self._streams.erase(game, receipt):
                game = await self.load(game.id)
        except NoSuchGame:
            pass
        finally:
            self.forget(game.id)

    async def write_beside(self, game_id: str, game: Game | None, writes: list[Write]) -> bool:
        """Makes the writes only if `game` is still the latest version, or with None if there is none."""
        return await self._streams.write_beside(game_id, game.commit.id if game else "", writes)

    def forget(self, game_id: str) -> None:
        self._cache.pop(game_id, None)
        for observer in self.observers:
            observer(game_id, None)

    def _remember(self, game: Game) -> None:
        self._cache[game.id] = game
        for observer in self.observers:
            observer(game.id, game)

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
            page = await self.commits_after(game_id, after, count, decode)
            if page:
                yield page
            if len(page) < count:
                return
            after = page[-1]
