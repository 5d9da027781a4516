"""Games played through the public API, each seat by a client of its own."""

import threading
import time
import uuid

from tests.chaos.client import HANG_SECONDS
from tests.chaos.ledger import Oddity, Write
from tests.support.sockets import Socket
from tests.support.tenants import ACME

_THINK_SECONDS = 0.04
# Below the limit on talk. Talk answers no turn, so only its Idempotency-Key keeps it from being doubled.
_MOST_SAYS = 15


class Table:
    """Ada is listed at creation and Bob joins. Some tables have a bot, and some a clock."""

    def __init__(self, client):
        chance = client.chance
        players = [{"name": "Ada"}, *chance.choice([[], [{"bot": "greedy"}]])]
        body = {
            "rules": chance.choice([{"base": "classic", "lives": 1}, "taiwanese", "ninety_eight"]),
            "players": players,
            "max_players": len(players) + 1,
            "turn_seconds": chance.choice([None, 1]),
        }
        self._created = client.ask("POST", "/v1/games", ACME, body)
        self.creation = acknowledged(client, self._created, {"type": "create"})
        self.path = f"/v1/games/{self.creation.game}"
        self._is_left = threading.Event()

    def play_ada(self, client):
        self._play(client, self._created["players"][0]["token"], self.creation)

    def play_bob(self, client):
        invite, excuses = self._created["invite_token"], {404: self.creation}
        joined = client.ask("POST", f"{self.path}/players", invite, {"name": "Bob"}, excuses)
        self._play(client, joined["token"], acknowledged(client, joined, {"type": "join"}))

    def _play(self, client, token, seating):
        last, says = seating, 0
        excuses = {404: self.creation, 401: seating}
        try:
            while not self._is_left.is_set():
                view = client.ask("GET", self.path, token, None, excuses, wait=1)
                if view["version"] < last.version:
                    client.ledger.oddities.append(Oddity("a view that went back", last))
                last = client.saw(view)
                if view["status"] not in ("waiting", "active"):
                    return
                if not view["you"]["legal_moves"]:
                    continue
                time.sleep(client.chance.uniform(0, 2 * _THINK_SECONDS))
                move = client.chance.choice(view["you"]["legal_moves"])
                # A clock could end the game first, and the audit's records stop at the end.
                if says < _MOST_SAYS and not view["turn_seconds"] and client.chance.random() < 0.3:
                    move, says = {"type": "say", "text": uuid.uuid4().hex}, says + 1
                key = str(uuid.uuid4())
                answer = client.chance.random() < 0.3 and self._move_on_a_socket(client, token, move, key)
                path = f"{self.path}/moves"
                if answer := answer or client.ask("POST", path, token, move, excuses | {422: last}, key):
                    last = acknowledged(client, answer, move)
        finally:
            self._is_left.set()

    def _move_on_a_socket(self, client, token, move, key):
        """The update that it made. With None, the move is left to a retry over HTTP."""
        game_id = self.creation.game
        with client.any_replica() as api, Socket(api.url, HANG_SECONDS) as socket:
            if socket.ask("follow", game_id=game_id, token=token)["type"] == "ok":
                version = socket.ask("move", game_id=game_id, move=move, idempotency_key=key).get("version")
                socket.next()
                while version and (message := socket.next())["type"] == "update":
                    if message["version"] == version:
                        return message
        return None


def acknowledged(client, answer, command):
    mark = client.saw(answer["game"])
    client.ledger.writes.append(Write(mark, command))
    return mark
