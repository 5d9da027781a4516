"""Lists of games, newest first, merged from the partitions under one cursor."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable
from itertools import chain

import msgspec

from domain.game.state import Status
from events.projections.projection import ListedGame
from events.redis import keys
from events.redis.link import Link
from events.redis.merging import first_of_all

_POSITION = re.compile(r"[0-9a-f]{38}")
_TIME_DIGITS = 12
_decode_row = msgspec.json.Decoder(ListedGame).decode


def is_list_cursor(text: str) -> bool:
    return _POSITION.fullmatch(text) is not None


class Listing:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def page(
        self, tenant: str, status: Status | None, external_id: str | None, cursor: str | None, limit: int
    ) -> tuple[list[ListedGame], str | None]:
        start = f"({cursor}" if cursor else "+"

        def read(partition: int, most: int) -> Awaitable[list[bytes]]:
            key = keys.listing(partition, tenant, status, external_id)
            return self._link.call("ZREVRANGEBYLEX", key, start, "-", "LIMIT", 0, most)

        newest = await first_of_all(read, limit + 1, reverse=True)
        positions = [position.decode() for position in newest[:limit]]
        rows = await self._rows([position[_TIME_DIGITS:] for position in positions])
        # A game may have moved on between the two reads.
        current = [row for row in rows if status in (None, row.status)]
        return current, positions[-1] if len(newest) > limit else None

    async def _rows(self, game_ids: list[str]) -> list[ListedGame]:
        by_key = defaultdict(list)
        for game_id in game_ids:
            by_key[keys.rows(keys.partition_of(game_id))].append(game_id)
        found = await asyncio.gather(*(self._link.call("HMGET", key, *ids) for key, ids in by_key.items()))
        rows = {row.id: row for row in map(_decode_row, filter(None, chain.from_iterable(found)))}
        return [rows[game_id] for game_id in game_ids if game_id in rows]
