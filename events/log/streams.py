"""One Redis stream for each game. Every write is atomic, and conditional on the stream's last commit."""

from collections.abc import Sequence
from importlib.resources import files

import msgspec
from msgspec import Struct

from events.log import stored_format
from events.log.commit import Commit, Game, Receipt
from events.log.stored_format import Decoder, Fields, decode_all
from events.projections.projection import Write, index_writes
from events.redis import keys
from events.redis.link import Argument, Link, Script, StoreUnavailable

PAGE = 250
RECEIPT_SECONDS = 25 * 3600
_STAGING_SECONDS = 600
_STAGING_PAGE = 200

_SOURCE = files("events.log").joinpath("write.lua").read_text()
# The first line makes a full Redis refuse the script whole, not halfway. Erasing is how it is emptied.
_WRITE = Script(f"#!lua\n{_SOURCE}")
_WRITE_WHEN_FULL = Script(f"#!lua flags=allow-oom\n{_SOURCE}")


class HistoryLost(StoreUnavailable):
    """A commit that was read before is no longer in its stream: a failover dropped it, or an erasure."""

    def __init__(self, reason: str = "the game's history has changed") -> None:
        super().__init__(reason)


class LooseReceipt(Struct, frozen=True):
    """The receipt of a request that no stream can hold, because it makes or erases the stream."""

    fingerprint: bytes
    game_id: str


class Streams:
    def __init__(self, link: Link, signature: str) -> None:
        """`signature` marks this process's wake-up hints, which its own listener can then ignore."""
        self._link = link
        self._signature = signature

    async def read(self, game_id: str, first: int, count: int) -> list[Commit]:
        return decode_all(await self._entries(game_id, first, count))

    async def read_after(
        self, game_id: str, known: Commit | None, count: int, decode: Decoder = decode_all
    ) -> list[Commit]:
        if known is None:
            return decode(await self._entries(game_id, 1, count))
        entries = await self._entries(game_id, known.version, count + 1)
        if not entries or stored_format.commit_id_of(entries[0]) != known.id:
            raise HistoryLost
        return decode(entries[1:])

    async def create(self, game: Game, receipt: Receipt | None) -> bool:
        """False if the receipt is taken."""
        entry = stored_format.encode(game.commit)
        writes = _loose(receipt, game) + _version_writes(None, game, entry)
        return await self._write(keys.game(game.id), "", entry, writes, self._hints(game))

    async def append(self, before: Game, after: Game, spin_off: Game | None = None) -> bool:
        """False if `before` is not the latest version. `spin_off` is a new game in the same partition."""
        entry = stored_format.encode(after.commit)
        writes = _version_writes(before, after, entry)
        if spin_off:
            writes += _version_writes(None, spin_off, stored_format.encode(spin_off.commit))
        return await self._write(keys.game(after.id), before.commit.id, entry, writes, self._hints(after))

    async def erase(self, game: Game, receipt: Receipt | None) -> bool:
        writes = [*_loose(receipt, game), ("DEL", keys.game(game.id), ()), *index_writes(game, None)]
        writes += _feed_writes(game, "erased")
        stream, hints = keys.game(game.id), self._hints(game)
        return await self._write(stream, game.commit.id, None, writes, hints, _WRITE_WHEN_FULL)

    async def import_(self, game: Game, entries: Sequence[Fields], receipt: Receipt | None) -> bool:
        """Stages the entries under a key that expires, so that a game appears whole or not at all."""
        staged, stream = keys.staged_import(game.id), keys.game(game.id)
        head = ""
        for start in range(0, len(entries), _STAGING_PAGE):
            page = entries[start : start + _STAGING_PAGE]
            writes: list[Write] = [("XADD", staged, entry) for entry in page]
            writes.append(("EXPIRE", staged, (_STAGING_SECONDS,)))
            if not await self._write(staged, head, page[-1], writes):
                raise HistoryLost("the staged import has changed")
            head = page[-1].commit_id.decode()
        writes = [*_loose(receipt, game), ("RENAME", staged, (stream,)), ("PERSIST", stream, ())]
        if await self._write(staged, head, None, writes + index_writes(None, game)):
            return True
        await self._link.call("DEL", staged)
        # After a lost reply, the resend finds the staged key gone and the game in place.
        return bool(await self._link.call("EXISTS", stream))

    async def loose_receipt(self, partition: int, receipt: Receipt) -> LooseReceipt | None:
        found = await self._link.call("GET", keys.receipt(partition, receipt.key))
        return msgspec.json.decode(found, type=LooseReceipt) if found else None

    async def _entries(self, game_id: str, first: int, count: int) -> list[stored_format.Entry]:
        entries: list[stored_format.Entry] = await self._link.call(
            "XRANGE", keys.game(game_id), stored_format.entry_id(first), b"+", b"COUNT", count
        )
        return entries

    def _hints(self, game: Game) -> tuple[str, ...]:
        hints = keys.game_topic(game.id), self._signature
        return (*hints, keys.feed_topic(game.origin.tenant), "") if _has_feed(game) else hints

    async def _write(
        self,
        stream: str,
        head: str,
        adding: Fields | None,
        writes: list[Write],
        hints: tuple[str, ...] = (),
        script: Script = _WRITE,
    ) -> bool:
        touched = [stream]
        arguments: list[Argument] = [head, adding.entry_id, adding.commit_id] if adding else [head, 0, ""]
        for command, key, rest in writes:
            touched.append(key)
            arguments += (command, len(rest), *rest)
        return bool(await script.run(self._link, touched, *arguments, *hints))


def _version_writes(before: Game | None, after: Game, entry: Fields) -> list[Write]:
    return [
        ("XADD", keys.game(after.id), entry),
        *index_writes(before, after),
        *_feed_writes(after, "updated"),
    ]


def _feed_writes(game: Game, change: str) -> list[Write]:
    if not _has_feed(game):
        return []
    feed = keys.feed(keys.partition_of(game.id), game.origin.tenant)
    return [("XADD", feed, (b"*", change, f"{game.id}:{game.version}"))]


def _has_feed(game: Game) -> bool:
    """Only a key reads a feed. An import is legal, but nobody vouches that it was played."""
    return game.origin.tenant != keys.OPEN_TENANT and not game.state.imported


def _loose(receipt: Receipt | None, game: Game) -> list[Write]:
    if receipt is None:
        return []
    value = msgspec.json.encode(LooseReceipt(receipt.fingerprint, game.id))
    return [
        ("SET", keys.receipt(keys.partition_of(game.id), receipt.key), (value, "NX", "EX", RECEIPT_SECONDS))
    ]
