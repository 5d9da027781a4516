import json
import subprocess
import sys
from pathlib import Path

from standardwebhooks import Webhook

from tests.e2e.platform.receivers import Receiver
from tests.support.api import ok, refusal
from tests.support.service_process import Service
from tests.support.tenants import Tenant, api_keys_of

PROJECT = Path(__file__).parents[3]
UV = Path(sys.executable).with_name("uv")


def test_the_lowest_versions_that_the_project_allows_work(tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    run(UV, "--quiet", "venv", "--python", sys.executable, "env")
    run(UV, "--quiet", "pip", "install", "--python", "env", "--resolution", "lowest-direct", PROJECT)
    program = tmp_path / "env/bin/ninetynine"
    settings = {"api_keys": api_keys_of("acme"), "webhook_allow_private": True, "rate_limit": 100_000}
    with Service(tmp_path, program=program, **settings) as service, Receiver() as receiver:
        service.http.timeout = 20
        tenant = Tenant(service, "acme")
        webhook = tenant.register(receiver.url, "game_finished")
        for preset in ("french", "classic"):
            game = tenant.create(rules=preset)
            with game.stream() as messages:
                next(messages)
                assert game.play_out()["status"] == "finished"
                assert next(messages)["event"] == "update"
        receiver.wait_for(1)
        Webhook(webhook["secret"]).verify(receiver.deliveries[0].body, receiver.deliveries[0].headers)
        assert refusal(service.post("/v1/games", b"{", tenant.key)) == (400, "malformed_request")
        assert "ninetynine_versions_total" in service.get("/metrics").text
        assert service.get("/docs").status_code == 200
        record = ok(service.get(f"{game.path}/record", game.host))
    (tmp_path / "record.json").write_text(json.dumps(record))
    run(program, "replay", "record.json")
