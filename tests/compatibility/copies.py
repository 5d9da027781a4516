"""What is committed of each release, for a clone that has no history."""

import gzip
import json
import warnings
from pathlib import Path

from tests.support.releases import in_history

FOLDER = Path(__file__).with_name("kept")


def must_use_copy(release):
    if in_history(release):
        return False
    warnings.warn(
        f"Release {release} is not in this clone's history, so only its committed copy is checked. "
        "`git fetch --unshallow` brings it.",
        stacklevel=1,
    )
    return True


def read_copy(release, name):
    path = FOLDER / release / f"{name}.json.gz"
    assert path.exists(), f"Run `python -m tests.compatibility.keep`, and commit {path.parent}."
    return json.loads(gzip.decompress(path.read_bytes()))


def write_copy(release, name, value):
    (FOLDER / release).mkdir(parents=True, exist_ok=True)
    text = json.dumps(value, separators=(",", ":"))
    (FOLDER / release / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
