import json
import subprocess
from pathlib import Path

import pytest

from tests.support.api import ok, people
from tests.support.direct_store import losing_versions
from tests.support.tenants import say

SCRIPT = Path(__file__).with_name("node") / "print_follow.mjs"


@pytest.fixture
def game(service):
    return service.create(players=people(2))


@pytest.fixture(params=["--experimental-websocket", "--no-experimental-websocket"], ids=["socket", "polls"])
def messages(request, service, game):
    command = ["node", "--no-warnings", request.param, SCRIPT, service.url, game.id]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as node:
        yield map(json.loads, node.stdout)
        node.kill()


@pytest.mark.parametrize("new_versions", [1, 2])
def test_a_lost_version_whose_number_is_reused_brings_a_snapshot(service, game, messages, new_versions):
    assert next(messages)["type"] == "snapshot"
    with losing_versions(service, game):
        say(game, "lost")
        assert next(messages)["version"] == 2
    for _ in range(new_versions):
        say(game, "kept")

    message = next(messages)
    assert message["type"] == "snapshot"
    assert message["game"] == ok(service.get(game.path, version=message["version"]))
    latest = say(game)["version"]
    for version in range(message["version"] + 1, latest + 1):
        message = next(messages)
        assert (message["type"], message["version"]) == ("update", version)
