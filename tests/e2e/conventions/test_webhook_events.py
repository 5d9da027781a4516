import json

import msgspec
import redis

from events.redis import keys
from events.webhooks.registry import Webhook
from tests.compatibility.copies import read_copy
from tests.e2e.platform.receivers import Receiver
from tests.support.tenants import say

RELEASED_TYPES = read_copy("d8332ff", "openapi")["components"]["schemas"]["EventType"]["enum"]


def stored(tenant, webhook):
    with redis.Redis.from_url(tenant.api.settings["redis_url"]) as store:
        return json.loads(store.hget(keys.WEBHOOKS, webhook["id"]))


def wants_a_later_type(fields):
    return msgspec.convert(fields, Webhook).wants(["added_later"])


def test_only_a_webhook_without_events_takes_types_that_are_added_later(tenant):
    with Receiver() as receiver:
        everything = stored(tenant, tenant.register(receiver.url))
        chosen = stored(tenant, tenant.register(receiver.url, *RELEASED_TYPES))
    assert wants_a_later_type(everything) and not wants_a_later_type(chosen)
    assert set(tenant.webhooks()[0]["events"]) >= set(RELEASED_TYPES)

    del chosen["every_version"]
    assert wants_a_later_type(chosen)
    assert not wants_a_later_type(chosen | {"events": RELEASED_TYPES[1:]})


def test_every_version_does_not_take_in_erasures(tenant):
    erased, kept = tenant.create(), tenant.create()
    with Receiver() as receiver:
        tenant.register(receiver.url)
        tenant.erase(erased)
        for count in (1, 2):
            say(kept)
            receiver.wait_for(count)
    assert [event["subject"] for event in receiver.events] == [kept.id] * 2
