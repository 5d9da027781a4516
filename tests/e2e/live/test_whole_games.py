import os
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, cycle
from pathlib import Path
from threading import Thread

import pytest

from tests.e2e.live.observing import RESIGN, events_of
from tests.support.api import ok

BOT = Path(__file__).parents[3] / "examples" / "bot.py"


def run_bot(*arguments):
    # Isolated and without site-packages, so that only the standard library is there.
    command = [sys.executable, "-I", "-S", BOT, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | {"no_proxy": "*"}
    )


@contextmanager
def gateway(apis, before_forwarding=lambda number: None, lost=(), unavailable=()):
    """Sends requests to each of `apis` in turn, and spoils the answers with the given numbers."""
    numbers = count(1)

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            number, body = next(numbers), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            before_forwarding(number)
            answer = apis[number % len(apis)].http.request(
                self.command, self.path, content=body, headers=dict(self.headers)
            )
            if number not in lost:
                self.send_response(503 if number in unavailable else answer.status_code)
                self.send_header("Content-Length", len(answer.content))
                self.end_headers()
                self.wfile.write(answer.content)

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("seed", ["one", "two"])
def test_one_person_plays_a_french_game_against_two_bots_with_one_request_a_move(service, replica, seed):
    players = [{"name": "Ada"}, {"bot": "random"}, {"bot": "greedy"}]
    game = service.create(rules="french", players=players, seed=seed)
    copies, view, heard, requests = cycle((game.on(replica), game)), game.view(0), [], 0
    while view["status"] == "active":
        move = min(view["you"]["legal_moves"], key=lambda move: move.get("announce", -999))
        answer = ok(next(copies).move(0, move, wait=60))
        view, heard, requests = answer["game"], heard + answer["events"], requests + 1

    history = ok(service.get(f"{game.path}/record"))["history"]
    assert view["status"] == "finished"
    assert requests == sum(version["by"] == "player" for version in history) > 10
    assert heard == [event for version in game.events(0, after=1) for event in version["events"]]


def test_the_example_bot_is_under_forty_lines():
    assert len(BOT.read_text().splitlines()) < 40


def test_two_example_bots_play_each_other_through_different_processes(service, replica, meanwhile):
    game = service.create(rules={"base": "french", "lives": 2}, max_players=2, visibility="public")
    runs = [meanwhile(run_bot, api.url + game.path) for api in (service, replica)]
    assert sorted(run.result().stdout for run in runs) == ["I did not win.\n", "I won.\n"]


def test_the_example_bot_does_nothing_twice_when_answers_are_lost(service, replica):
    def play(**faults):
        game = service.create(rules={"lives": 1}, players=[{"bot": "greedy"}], max_players=2, seed="lossy")
        with gateway((service, replica), **faults) as url:
            run = run_bot(url + game.path, game.invite)
        assert run.returncode == 0, run.stderr
        return run.stdout, events_of("card_played", game.events()), game.view()["players"]

    assert play(lost=(1, 4), unavailable=(6,)) == play()


def test_the_example_bot_looks_again_when_its_move_is_overtaken(service):
    game = service.create(players=[{"name": "Ada"}], max_players=2)

    def rival(number):
        if number == 2:
            game.step()
        if number == 3:
            ok(game.move(0, RESIGN))

    with gateway([service], rival) as url:
        assert run_bot(url + game.path, game.invite).stdout == "I won.\n"


def test_the_example_bot_stops_at_a_refusal_and_says_why(service):
    run = run_bot(service.url + service.create().path, "not-a-token")
    assert run.returncode == 1 and "unauthorized" in run.stderr
