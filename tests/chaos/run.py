"""One run: clients play while the faults come one after another, and then the audit's inputs are read."""

import random
import time
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.chaos.audit import Stored
from tests.chaos.crowd import Crowd
from tests.chaos.faults import ON_A_CLUSTER, ON_ONE_NODE, until_it_rises
from tests.chaos.ledger import Ledger
from tests.support.api import ok
from tests.support.tenants import ACME


class Outcome(NamedTuple):
    ledger: Ledger
    stored: Stored
    figures: dict[str, Counter]


def run(stage, seconds, seed):
    """Whole rounds of every fault in a shuffled order: at least one, and more until the time is up."""
    ledger, figures, chance = Ledger(), defaultdict(Counter), random.Random(seed)
    faults = ON_A_CLUSTER if stage.redis.is_cluster else ON_ONE_NODE
    order, deadline = random.Random(seed), time.monotonic() + seconds
    crowd = Crowd([service.url for service in stage.services], ledger, seed)
    try:
        while not figures or time.monotonic() < deadline:
            for fault in order.sample(faults, len(faults)):
                until_it_rises(lambda: len(ledger.writes), by=40)
                figures[fault.__name__].update(times=1, **fault(stage, ledger, chance))
    finally:
        crowd.finish()
    return Outcome(ledger, stored_by(stage.services), figures)


def stored_by(services):
    games = [game["id"] for game in services[0].pages("/v1/games", ACME)]
    records = {game: ok(services[0].get(f"/v1/games/{game}/record", ACME)) for game in games}
    return Stored(records, "".join(service.log for service in services))
