"""The steps of docs/bots.md, as they are written, but on a free port."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.support.programs import EXAMPLES
from tests.support.redis_servers import free_port
from tests.support.service_process import NINETYNINE, environment
from tests.support.waiting import eventually

GUIDE = (Path(__file__).parents[3] / "docs" / "bots.md").read_text().split("\n## ")[1]


def test_a_newcomer_gets_a_win_rate_and_then_a_place_on_a_leaderboard(tmp_path):
    port = free_port()
    variables = {name: text for name, text in environment(port=port).items() if not name.startswith("XDG_")}
    variables |= {"HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
    variables["PATH"] = os.pathsep.join([str(NINETYNINE.parent), variables["PATH"]])
    terminal = {"cwd": tmp_path, "env": variables, "text": True}

    def typed(block):
        return "\n".join(re.findall(r"^\$ (.*)", block.replace("8099", str(port)), re.MULTILINE))

    def output_of(block):
        return subprocess.check_output(["sh", "-ec", typed(block)], timeout=120, **terminal)

    source, simulate, serve, play, look = re.findall(r"```\w+\n(.*?)```", GUIDE, re.DOTALL)
    assert (EXAMPLES / "program.py").read_text().endswith(source)
    (tmp_path / "bot.py").write_text(source)
    assert output_of(simulate).startswith(simulate.partition("\n")[2].removesuffix("...\n"))

    with subprocess.Popen(typed(serve).split(), stdout=subprocess.PIPE, **terminal) as service:
        try:
            assert "Listening" in service.stdout.readline()
            results = output_of(play).splitlines()
            assert [bool(re.match("(Won against|Lost to) Rival: ", line)) for line in results] == [True] * 3
            assert "Seat 0: " in output_of(f"$ ninetynine replay {results[0].split()[-1]}")

            def places():
                return {each["person"]["name"]: each for each in json.loads(output_of(look))["items"]}

            eventually(lambda: places().get("Mine", {}).get("games") == 3)
            assert places()["Mine"]["wins"] == sum(line.startswith("Won") for line in results)
        finally:
            service.terminate()
