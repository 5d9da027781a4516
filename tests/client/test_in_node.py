"""Runs the client's own tests, in node/, against a real service."""

import os
import re
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).with_name("node")


@pytest.mark.parametrize("name", ["following", "requests"])
def test_the_client(service, name):
    command = ["node", "--experimental-websocket", "--test-reporter=tap", TESTS / f"{name}.mjs"]
    environment = os.environ | {"SERVICE_URL": service.url}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=150)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert re.search(r"^# pass [1-9]", ended.stdout, re.MULTILINE)
