import shutil
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[2]
CLIENT, TOOL = PROJECT / "service" / "client", PROJECT / "scripts" / "client-types"


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def test_the_client_checks_under_strict_and_its_types_are_current(tmp_path):
    copy = shutil.copytree(CLIENT, tmp_path / "client")
    for written in ("client.d.ts", "openapi.d.ts"):
        (copy / written).unlink()
    run("make", "-s", TOOL.relative_to(PROJECT) / "node_modules", cwd=PROJECT)
    run("node", TOOL / "generate.js", copy, cwd=tmp_path)
    stale = [file.name for file in copy.iterdir() if file.read_text() != (CLIENT / file.name).read_text()]
    assert stale == [], "Run `make openapi`."
