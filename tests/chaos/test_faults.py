"""One round of every fault. The audit must pass it, and must fail each doctored copy of it."""

from copy import deepcopy
from datetime import timedelta

import pytest

from tests.chaos.audit import complaints
from tests.chaos.faults import ON_A_CLUSTER, ON_ONE_NODE
from tests.chaos.ledger import Oddity, Sighting, Span, Write
from tests.chaos.run import run
from tests.chaos.stage import staged

pytestmark = pytest.mark.timeout(400)


def test_nothing_is_lost_or_doubled_on_one_node(tmp_path):
    with staged(tmp_path, cluster=False) as stage:
        ledger, stored, figures = run(stage, seconds=0, seed=1)
    assert complaints(ledger, stored) == []
    assert len(figures) == len(ON_ONE_NODE) and not ledger.lost


def test_only_a_failover_loses_anything_on_a_cluster_and_the_audit_can_fail(tmp_path):
    with staged(tmp_path, cluster=True) as stage:
        ledger, stored, figures = run(stage, seconds=0, seed=1)
    assert complaints(ledger, stored) == []
    assert len(figures) == len(ON_A_CLUSTER)

    for complaint, doctor in DOCTORINGS.items():
        copies = deepcopy((ledger, stored))
        doctor(*copies)
        assert any(complaint in found for found in complaints(*copies)), complaint


def kept(ledger):
    return next(write for write in ledger.writes if write.mark not in ledger.lost and write.mark.version > 2)


def history(ledger, stored):
    return stored.records[kept(ledger).mark.game]["history"]


def whole_stream(ledger):
    return next(seen for seen in ledger.streams if seen and not any(mark in ledger.lost for _, mark in seen))


def serve_lost_history(ledger, _):
    mark, promoted = next(iter(ledger.lost.items()))
    ledger.sightings.append(Sighting(mark, promoted + 0.001))


def build_on_lost_history(ledger, _):
    ledger.lost[whole_stream(ledger)[0][1]] = float("inf")


def serve_a_phantom(ledger, _):
    mark = kept(ledger).mark
    ledger.sightings.append(Sighting(mark._replace(at=mark.at + timedelta(seconds=1)), 0))


DOCTORINGS = {
    "does not verify": lambda ledger, stored: history(ledger, stored)[-1]["events"].pop(),
    "left unfinished": lambda ledger, _: ledger.left_unfinished.append("a game"),
    "acknowledged but not stored: {'type': 'draw'": lambda ledger, _: ledger.writes.insert(
        0, Write(kept(ledger).mark, {"type": "draw"})
    ),
    "acknowledged but not stored": lambda ledger, _: ledger.lost.clear(),
    "stored but never acknowledged": lambda ledger, _: ledger.writes.remove(kept(ledger)),
    "counted as lost but stored": lambda ledger, _: ledger.lost.update({kept(ledger).mark: float("inf")}),
    "served but not stored": serve_a_phantom,
    "served after the failover": serve_lost_history,
    "explains status 500": lambda ledger, _: ledger.oddities.append(Oddity("status 500", None)),
    "explains status 404": lambda ledger, _: ledger.oddities.append(Oddity("status 404", kept(ledger).mark)),
    "hung": lambda ledger, _: ledger.failures.append("hung"),
    "while it was up": lambda ledger, _: ledger.broken_connections.append(Span(0, 0, 1)),
    "a stream went from": lambda ledger, _: whole_stream(ledger).pop(1),
    "built on lost history": build_on_lost_history,
    "stopped short": lambda ledger, _: whole_stream(ledger).pop(),
    "the feed gave": lambda ledger, _: ledger.feed.remove(kept(ledger).mark),
}
