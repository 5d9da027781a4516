import os
import subprocess

import pytest

from tests.support.service_process import NINETYNINE, environment


@pytest.fixture
def complaint(tmp_path):
    """The one line that a failed start prints."""

    def run(**settings):
        variables = environment(**{"port": 0, "data_dir": tmp_path / "data"} | settings)
        ended = subprocess.run(
            [NINETYNINE, "serve"], env=variables, capture_output=True, text=True, timeout=60
        )
        [line] = ended.stderr.splitlines()
        assert (ended.returncode, ended.stdout) == (1, "")
        return line

    return run


@pytest.fixture
def put_on_path(tmp_path, monkeypatch):
    """Call it with a name and a shell script, for a program that comes before all others."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def put(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return put
