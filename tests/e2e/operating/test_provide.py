"""The installers are scripts of the test's own, so that nothing is installed on this machine."""

import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[3]
REDIS = shutil.which("redis-server") or shutil.which("valkey-server")


@pytest.fixture
def make_run(tmp_path, put_on_path):
    """`make run` in a checkout whose service only prints the version of the Redis that it would embed."""
    checkout = tmp_path / "checkout"
    shutil.copytree(PROJECT / "scripts", checkout / "scripts")
    shutil.copy(PROJECT / "Makefile", checkout)
    (checkout / ".venv/bin").mkdir(parents=True)
    put_on_path("ninetynine", "redis-server --version").rename(checkout / ".venv/bin/ninetynine")
    put_on_path("redis-server", "echo Redis server v=6.0.16 sha=00000000:0")
    for idle in ("sudo", "apt-get", "dnf", "brew", "micromamba"):
        put_on_path(idle, "true")
    command = ["make", "--assume-old", ".venv/requirements.installed", "run"]
    return lambda: subprocess.run(command, cwd=checkout, capture_output=True, text=True)


def test_a_redis_6_is_passed_over_for_one_from_conda_forge(make_run, put_on_path):
    put_on_path("micromamba", f'mkdir -p .tools/bin && ln -s "{REDIS}" .tools/bin/redis-server')
    assert subprocess.check_output([REDIS, "--version"], text=True) in make_run().stdout
    assert "Installing" not in make_run().stdout


def test_it_says_so_when_nothing_newer_can_be_had(make_run):
    ended = make_run()
    assert ended.returncode and "Could not install redis-server 7.0 or newer" in ended.stderr
