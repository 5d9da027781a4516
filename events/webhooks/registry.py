"""The webhooks of all tenants. Each comes and goes together with the checkpoint of its subscription."""

from datetime import datetime

import msgspec
from msgspec import Struct

from events.redis import keys
from events.redis.link import Link, Script
from events.subscriptions.checkpoints import Checkpoint
from events.subscriptions.tenant_log import Cursor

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


class Webhook(Struct, frozen=True):
    id: str
    tenant: str
    url: str
    events: tuple[str, ...]
    secret: str
    created_at: datetime


class WebhookRegistry:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def add(self, webhook: Webhook, start: Cursor) -> bool:
        """False if the tenant has all the webhooks that it may."""
        values = msgspec.json.encode(webhook), msgspec.json.encode(Checkpoint(start))
        return bool(
            await _ADD.run(self._link, _keys(webhook.id), webhook.id, *values, webhook.tenant, MOST_WEBHOOKS)
        )

    async def remove(self, webhook_id: str) -> None:
        await _REMOVE.run(self._link, _keys(webhook_id), webhook_id)

    async def all(self) -> list[Webhook]:
        values = await self._link.call("HVALS", keys.WEBHOOKS)
        webhooks = [msgspec.json.decode(value, type=Webhook) for value in values]
        return sorted(webhooks, key=lambda webhook: (webhook.created_at, webhook.id))


def _keys(webhook_id: str) -> list[str]:
    return [keys.WEBHOOKS, keys.CHECKPOINTS, keys.subscription_lease(webhook_id)]
