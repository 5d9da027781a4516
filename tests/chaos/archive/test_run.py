"""Each step, victim and racer at least once. The audit must pass that, and fail each doctored copy of it."""

from copy import deepcopy

import pytest

from tests.chaos.archive.audit import complaints
from tests.chaos.archive.run import archive_run
from tests.chaos.archive.stage import staged

PLAN = [
    ("swapped", "S3", "forgetting"),
    ("claimed", "Redis", "say"),
    ("uploaded", "service", "rematch"),
    ("read back", "Redis", "erasure"),
    ("noted", "Redis", "say"),
]


@pytest.mark.timeout(400)
def test_no_game_is_lost_doubled_or_brought_back_and_the_audit_can_fail(tmp_path):
    with staged(tmp_path, cluster=False) as stage:
        trials, remains = archive_run(stage, PLAN, seed=1, hurried=True)
    assert complaints(trials, remains) == []

    forgotten, talked, _, erased, _ = trials
    game = talked.game_id
    doctorings = {
        "brought back": lambda copy: copy.stubs.update({erased.game_id: None}),
        "lost, or never archived": lambda copy: copy.objects.pop(copy.stubs[game]),
        "not there once": lambda copy: copy.events[game].append(copy.events[game][-1]),
        "does not verify": lambda copy: copy.records[game]["history"][-1]["events"].pop(),
        "still has the name": lambda copy: copy.objects.update(old=forgotten.name.encode()),
        "but not both": lambda copy: copy.stubs.update(another=None),
        "stray object": lambda copy: copy.objects.update(stray=b""),
        "the list": lambda copy: copy.listed.append(game),
        "the feed": lambda copy: copy.feed[game].pop(),
    }
    for complaint, doctor in doctorings.items():
        doctor(copy := deepcopy(remains))
        assert any(complaint in found for found in complaints(trials, copy)), complaint
