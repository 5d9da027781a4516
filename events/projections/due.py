"""The games that have work due, and those that ended long enough ago to be erased."""

from datetime import datetime

from events.redis import keys
from events.redis.clock import milliseconds
from events.redis.link import Link, Script

# Claiming pushes the due time forward, so a claimer that dies only delays the work.
_CLAIM = Script("""#!lua flags=allow-oom
local games = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
""")
# A claim ends half a millisecond early. That tells it from a due time set by an append, which must stand.
_CLAIM_MARK = -0.5
_POSTPONE = Script("""#!lua flags=allow-oom
if (tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) or 0) % 1 ~= 0 then
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
end
""")


class DueQueue:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def claim(self, partition: int, now: datetime, until: datetime, most: int) -> list[str]:
        games = await _CLAIM.run(
            self._link, [keys.due(partition)], milliseconds(now), milliseconds(until) + _CLAIM_MARK, most
        )
        return [game.decode() for game in games]

    async def postpone(self, game_id: str, until: datetime) -> None:
        """Extends a claim, whoever holds it: work that is slow to fail has been claimed again by then."""
        due = keys.due(keys.partition_of(game_id))
        await _POSTPONE.run(self._link, [due], game_id, milliseconds(until))

    async def ended_before(self, partition: int, moment: datetime, skip: int, most: int) -> list[str]:
        games = await self._link.call(
            "ZRANGEBYSCORE", keys.ended(partition), "-inf", milliseconds(moment), "LIMIT", skip, most
        )
        return [game.decode() for game in games]

    async def drop(self, game_id: str) -> None:
        """For a game whose stream was deleted behind the service's back."""
        partition = keys.partition_of(game_id)
        await self._link.call("ZREM", keys.due(partition), game_id)
        await self._link.call("ZREM", keys.ended(partition), game_id)
