"""Webhooks, how far each has read its tenant's feed, and which process is delivering it."""

from datetime import datetime

import msgspec
from msgspec import Struct

from events.redis import keys
from events.redis.link import Link, Script
from events.subscriptions.tenant_log import Cursor

LEASE_SECONDS = 5
MOST_WEBHOOKS = 20

_ADD = Script("""#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then return 1 end
local room = tonumber(ARGV[5])
for _, webhook in ipairs(redis.call('HVALS', KEYS[1])) do
  if cjson.decode(webhook).tenant == ARGV[4] then room = room - 1 end
end
if room < 1 then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return 1
""")
_REMOVE = Script("""#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('HDEL', KEYS[2], ARGV[1])
redis.call('DEL', KEYS[3])
""")
# Takes or renews the lease, and saves the progress if one is given.
_HOLD = Script("""#!lua flags=allow-oom
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 or (redis.call('GET', KEYS[3]) or ARGV[2]) ~= ARGV[2] then
  return 0
end
redis.call('SET', KEYS[3], ARGV[2], 'EX', ARGV[3])
if ARGV[4] then redis.call('HSET', KEYS[2], ARGV[1], ARGV[4]) end
return 1
""")
_RELEASE = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")


class Webhook(Struct, frozen=True):
    id: str
    tenant: str
    url: str
    events: tuple[str, ...]
    secret: str
    created_at: datetime


class DeliveryFailure(Struct, frozen=True):
    at: datetime
    reason: str


class Progress(Struct, frozen=True):
    """`failures` counts those since the last success. No cursor means the oldest entry kept."""

    cursor: Cursor | None
    failures: int = 0
    retry_at: datetime | None = None
    last_failure: DeliveryFailure | None = None


class WebhookStore:
    def __init__(self, link: Link, signature: str) -> None:
        self._link = link
        self._signature = signature

    async def add(self, webhook: Webhook, start: Cursor) -> bool:
        """False if the tenant has all the webhooks that it may."""
        values = msgspec.json.encode(webhook), msgspec.json.encode(Progress(start))
        return bool(
            await _ADD.run(self._link, _keys(webhook.id), webhook.id, *values, webhook.tenant, MOST_WEBHOOKS)
        )

    async def remove(self, webhook_id: str) -> None:
        await _REMOVE.run(self._link, _keys(webhook_id), webhook_id)

    async def all(self) -> list[Webhook]:
        values = await self._link.call("HVALS", keys.WEBHOOKS)
        webhooks = [msgspec.json.decode(value, type=Webhook) for value in values]
        return sorted(webhooks, key=lambda webhook: (webhook.created_at, webhook.id))

    async def progress(self, webhook_id: str) -> Progress | None:
        value = await self._link.call("HGET", keys.WEBHOOK_PROGRESS, webhook_id)
        return msgspec.json.decode(value, type=Progress) if value else None

    async def hold(self, webhook_id: str, progress: Progress | None = None) -> bool:
        """False, with nothing saved, if the webhook is removed or another process has its lease."""
        saved = [msgspec.json.encode(progress)] if progress else []
        return bool(
            await _HOLD.run(self._link, _keys(webhook_id), webhook_id, self._signature, LEASE_SECONDS, *saved)
        )

    async def release(self, webhook_id: str) -> None:
        await _RELEASE.run(self._link, [keys.webhook_lease(webhook_id)], self._signature)


def _keys(webhook_id: str) -> list[str]:
    return [keys.WEBHOOKS, keys.WEBHOOK_PROGRESS, keys.webhook_lease(webhook_id)]
