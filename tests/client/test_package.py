import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from tests.client.guide import dropping_a_move, example

PROJECT = Path(__file__).parents[2]
CLIENT, TOOL = PROJECT / "service" / "client", PROJECT / "scripts" / "client-types"


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(autouse=True)
def tools_installed():
    # Tests may run side by side.
    with FileLock(Path(tempfile.gettempdir(), "ninetynine-client-types.lock")):
        run("make", "-s", TOOL.relative_to(PROJECT) / "node_modules", cwd=PROJECT)


def test_the_client_checks_under_strict_and_its_types_are_current(tmp_path):
    copy = shutil.copytree(CLIENT, tmp_path / "client")
    for written in ("client.d.ts", "openapi.d.ts"):
        (copy / written).unlink()
    run("node", TOOL / "generate.js", copy, cwd=tmp_path)
    stale = [file.name for file in copy.iterdir() if file.read_text() != (CLIENT / file.name).read_text()]
    assert stale == [], "Run `make openapi`."


def test_the_guides_script_checks_and_plays_from_the_packed_package_through_a_cut(service, tmp_path):
    packed = run("npm", "pack", "--silent", CLIENT, cwd=tmp_path).strip()
    run("npm", "install", "--offline", "--no-audit", "--prefix=.", packed, cwd=tmp_path)
    with dropping_a_move(service) as url:
        (tmp_path / "play.mjs").write_text(example("js", url))
        assert re.fullmatch(
            "(Ada|Greedy bot) wins\n", run("node", "--no-experimental-websocket", "play.mjs", cwd=tmp_path)
        )
    shutil.copy(tmp_path / "play.mjs", tmp_path / "play.mts")
    shutil.copy(Path(__file__).with_name("misuse.mts"), tmp_path)
    options = ["--strict", "--noEmit", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext"]
    run(TOOL / "node_modules" / ".bin" / "tsc", *options, "play.mts", "misuse.mts", cwd=tmp_path)
