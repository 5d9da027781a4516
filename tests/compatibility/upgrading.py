"""Today's code, started on the Redis that a release has left."""

import json
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.compatibility.copies import read_copy
from tests.compatibility.dump import restore
from tests.compatibility.exchanges import send
from tests.compatibility.redis_clock import RedisClock
from tests.compatibility.storing import SERVICES, serve, store_with
from tests.e2e.platform.receivers import Receiver
from tests.support.api import GameClient
from tests.support.redis_servers import PrivateRedis
from tests.support.releases import program_of

# Long enough for a short turn to run out, and well within a ticket's hour.
DOWNTIME_SECONDS = 300


class Reopened:
    """One service. `answers` has each topic's (request, old answer, new answer), from before any new play."""

    def __init__(self, service, notes):
        self.service = service
        self.games = {name: GameClient(service, created) for name, created in notes["games"].items()}
        self.answers = {
            topic: [(each["request"], each["answer"], send(service, each["request"])) for each in exchanges]
            for topic, exchanges in notes["exchanges"].items()
        }


@dataclass
class Upgrade:
    services: dict[str, Reopened]
    webhooks: dict
    receiver: Receiver


@contextmanager
def upgraded(release, folder, from_copy):
    with ExitStack() as stack:
        redis = stack.enter_context(PrivateRedis(folder / "redis", "--appendfsync", "no"))
        receiver = stack.enter_context(Receiver())
        if from_copy:
            notes = load_copy(release, redis, receiver)
        else:
            notes = store_with(program_of(release), folder / "release", redis.url, receiver)
        receiver.deliveries, receiver.then = [], 204

        clock = stack.enter_context(RedisClock(redis.port, notes["stored_at"] + DOWNTIME_SECONDS))
        services = {kind: stack.enter_context(serve(kind, folder / "today", clock.url)) for kind in SERVICES}
        assert clock.was_read, "The service no longer takes its time from Redis's TIME."
        reopened = {kind: Reopened(service, notes[kind]) for kind, service in services.items()}
        yield Upgrade(reopened, notes["webhooks"], receiver)


def load_copy(release, redis, receiver):
    """Only the webhooks' port is changed, since the old one may be anybody's now."""
    notes, keys = read_copy(release, "notes"), read_copy(release, "redis")
    old, stored = notes["receiver"], json.dumps(keys)
    assert old in stored
    restore(redis, json.loads(stored.replace(old, receiver.url)))
    return json.loads(json.dumps(notes).replace(old, receiver.url))
