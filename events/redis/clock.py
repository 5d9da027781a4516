"""Redis's time, so that every replica agrees on when a turn runs out."""

import time
from datetime import UTC, datetime

from events.redis import keys
from events.redis.link import Link, Script

_TIME = Script("#!lua flags=no-writes\nreturn redis.call('TIME')")
# A slower answer says too little about when Redis looked at its clock.
_SLOWEST_USEFUL_SECONDS = 0.2


class Clock:
    """Keeps the offset from this machine's clock, so that a move needs no round trip for the time."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._offset = 0.0

    def now(self) -> datetime:
        return datetime.fromtimestamp(int((time.time() + self._offset) * 1000) / 1000, UTC)

    async def synchronize(self) -> None:
        sent = time.time()
        seconds, microseconds = await _TIME.run(self._link, [keys.due(0)])
        received = time.time()
        offset = int(seconds) + int(microseconds) / 1e6 - (sent + received) / 2
        if received - sent < max(_SLOWEST_USEFUL_SECONDS, abs(offset - self._offset)):
            self._offset = offset


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
