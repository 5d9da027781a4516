"""The games that are not over, by when a bot, a clock or abandonment next has work to do in them."""

from datetime import datetime

from domain.deciding.due import due_at
from events.log.commit import Game
from events.projections.projection import Entries, Projection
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


def _entries_of(game: Game) -> Entries:
    due = due_at(game.state)
    return {(keys.due(keys.partition_of(game.id)), game.id): milliseconds(due)} if due else {}


DUE = Projection("due", ("due",), _entries_of)


async def claim(link: Link, queue: str, now: datetime, until: datetime, most: int) -> list[str]:
    games = await _CLAIM.run(link, [queue], milliseconds(now), milliseconds(until) + _CLAIM_MARK, most)
    return [game.decode() for game in games]


async def postpone(link: Link, queue: str, game_id: str, until: datetime) -> None:
    """Extends a claim, whoever holds it: work that is slow to fail has been claimed again by then."""
    await _POSTPONE.run(link, [queue], game_id, milliseconds(until) + _CLAIM_MARK)
