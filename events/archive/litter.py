"""Objects that no game points at, or may not in the end. Each is noted in Redis, so none is left behind."""

from events.archive.bucket import Bucket
from events.redis import keys
from events.redis.link import Link, Script

# For scripts to start with. All that concerns a partition's litter goes by the clock of its own node.
NOW = "local time = redis.call('TIME')\nlocal now = time[1] * 1000 + math.floor(time[2] / 1000)\n"
_PAGE = 100

_NOTE = Script(f"#!lua flags=allow-oom\n{NOW}redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])")
_DUE = Script(f"""#!lua flags=no-writes
{NOW}return redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, {_PAGE})
""")


async def note(link: Link, name: str, seconds: float) -> None:
    await _NOTE.run(link, [keys.litter(keys.partition_of(name))], name, round(seconds * 1000))


async def sweep(link: Link, bucket: Bucket, partition: int) -> None:
    litter = keys.litter(partition)
    while names := await _DUE.run(link, [litter]):
        for name in names:
            await bucket.delete(name.decode())
        await link.call("ZREM", litter, *names)


async def latest_due(link: Link, partition: int) -> float:
    last = await link.call("ZRANGE", keys.litter(partition), -1, -1, "WITHSCORES")
    return float(last[1]) if last else 0


async def is_swept_up_to(link: Link, partition: int, due: float) -> bool:
    return not await link.call("ZCOUNT", keys.litter(partition), "-inf", due)
