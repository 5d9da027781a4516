"""One Redis stream for each game. Every write is atomic, and conditional on the stream's last commit."""

from collections.abc import Callable, Sequence

from events.log import stored_format
from events.log.commit import Game, Receipt
from events.log.conditional import write_if
from events.log.errors import HistoryLost
from events.log.receipts import receipt_writes
from events.log.stored_format import Entry, Fields
from events.redis import keys
from events.redis.link import Link, Script
from events.redis.writes import Write

# What else changes when a game goes from one version to another. None is no game: not yet, or no longer.
Consequences = Callable[[Game | None, Game | None], list[Write]]

_BOTS_HELD_MS = 300
_STAGING_SECONDS = 600
_STAGING_PAGE = 200

_HOLD_BOTS = Script("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], 1, 'PX', ARGV[1])")


class Streams:
    def __init__(self, link: Link, signature: str, consequences: Consequences) -> None:
        """`signature` marks this process's wake-up hints, which its own listener can then ignore."""
        self._link = link
        self._signature = signature
        self._consequences = consequences

    async def read(self, game_id: str, first: int, count: int) -> list[Entry]:
        entries: list[Entry] = await self._link.call(
            "XRANGE", keys.game(game_id), stored_format.entry_id(first), b"+", b"COUNT", count
        )
        return entries

    async def create(self, game: Game, receipt: Receipt | None) -> bool:
        entry = stored_format.encode(game.commit)
        writes = receipt_writes(receipt, game.id) + self._version_writes(None, game, entry)
        return await write_if(self._link, keys.game(game.id), "", entry, writes)

    async def append(self, before: Game, after: Game, new_game: Game | None) -> bool:
        entry = stored_format.encode(after.commit)
        writes = self._version_writes(before, after, entry)
        if after.commit.by == "bot":
            writes.insert(0, ("UNLESS", keys.bots_held(after.id), ()))
        if new_game:
            writes += self._version_writes(None, new_game, stored_format.encode(new_game.commit))
        return await write_if(self._link, keys.game(after.id), before.commit.id, entry, writes)

    async def erase(self, game: Game, receipt: Receipt | None) -> bool:
        stream = keys.game(game.id)
        writes = [*receipt_writes(receipt, game.id), ("DEL", stream, ()), *self._changes(game, None)]
        return await write_if(self._link, stream, game.commit.id, None, writes, even_if_full=True)

    async def import_(self, game: Game, entries: Sequence[Fields], receipt: Receipt | None) -> bool:
        """Stages the entries under a key that expires, so that a game appears whole or not at all."""
        staged, stream = keys.staged_import(game.id), keys.game(game.id)
        head = ""
        for start in range(0, len(entries), _STAGING_PAGE):
            page = entries[start : start + _STAGING_PAGE]
            writes: list[Write] = [("XADD", staged, entry) for entry in page]
            writes.append(("EXPIRE", staged, (_STAGING_SECONDS,)))
            if not await write_if(self._link, staged, head, page[-1], writes):
                raise HistoryLost("the staged import has changed")
            head = page[-1].commit_id.decode()
        writes = [*receipt_writes(receipt, game.id), ("RENAME", staged, (stream,)), ("PERSIST", stream, ())]
        if await write_if(self._link, staged, head, None, writes + self._consequences(None, game)):
            return True
        await self._link.call("DEL", staged)
        # After a lost reply, the resend finds the staged key gone and the game in place.
        return bool(await self._link.call("EXISTS", stream))

    async def write_beside(self, game_id: str, head: str, writes: list[Write]) -> bool:
        return await write_if(self._link, keys.game(game_id), head, None, writes)

    async def hold_bots(self, game_id: str) -> None:
        await _HOLD_BOTS.run(self._link, [keys.bots_held(game_id)], _BOTS_HELD_MS)

    def _version_writes(self, before: Game | None, after: Game, entry: Fields) -> list[Write]:
        return [("XADD", keys.game(after.id), entry), *self._changes(before, after)]

    def _changes(self, before: Game | None, after: Game | None) -> list[Write]:
        game = after or before
        assert game is not None
        return [
            *self._consequences(before, after),
            ("PUBLISH", keys.game_topic(game.id), (self._signature,)),
            ("PUBLISH", keys.tenant_topic(game.origin.tenant), ("",)),
        ]
