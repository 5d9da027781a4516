"""The strand of a tenant's log that holds its rated results.

It is apart from the feed, so that its reader is not woken by every move, and it is trimmed only behind that
reader. An entry holds the whole result, so a game counts even if it is erased first.
"""

import msgspec

from domain.ratings.skill import Result, result_of
from events.log.commit import Game
from events.redis import keys
from events.redis.cursors import Pointer
from events.redis.writes import Write

STRAND = "rated"
SUBSCRIPTION_PREFIX = "ratings:"


def subscription_name(tenant: str) -> str:
    return SUBSCRIPTION_PREFIX + tenant


def result_writes(after: Game | None) -> list[Write]:
    if after is None or not after.state.rated:
        return []
    state, tenant = after.state, after.origin.tenant
    if state.status != "finished" or state.ended_in != state.version:
        return []
    log = keys.tenant_log(keys.partition_of(state.id), tenant, STRAND)
    return [
        ("XADD", log, (b"*", msgspec.json.encode(result_of(state)), f"{state.id}:{state.version}")),
        ("PUBLISH", keys.tenant_topic(tenant, STRAND), ("",)),
    ]


def result_in(pointer: Pointer) -> Result:
    return msgspec.json.decode(pointer.change, type=Result)
