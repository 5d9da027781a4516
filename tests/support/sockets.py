"""A client of the socket."""

import json
from itertools import count

from websockets.sync.client import connect


class Socket:
    """Messages that come while an answer is awaited are kept for `next`."""

    def __init__(self, url, patience=10, **options):
        address = f"{url.replace('http', 'ws', 1)}/v1/socket"
        self._opening = connect(address, proxy=None, open_timeout=patience, close_timeout=0.1, **options)
        self._patience, self._ids, self._kept = patience, count(1), []

    def __enter__(self):
        self.wire = self._opening.__enter__()
        return self

    def __exit__(self, *_):
        self.wire.close()

    def send(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        self.wire.send(json.dumps(request))
        return request["id"]

    def ask(self, kind, **fields):
        request_id = self.send(kind, **fields)
        while (message := self._receive()).get("id") != request_id:
            self._kept.append(message)
        return message

    def follow(self, game, token=None, **fields):
        """Returns its first message, which must come after the `ok`."""
        answer = self.ask("follow", game_id=game.id, token=token, **fields)
        assert answer["type"] == "ok", answer
        return self._receive()

    def move(self, game, move, **fields):
        return self.ask("move", game_id=game.id, move=move, **fields)

    def next(self):
        return self._kept.pop(0) if self._kept else self._receive()

    def until(self, kind):
        """All that come before the first of that kind, and then it."""
        messages = [self.next()]
        while messages[-1]["type"] != kind:
            messages.append(self.next())
        return messages

    def _receive(self):
        while (message := json.loads(self.wire.recv(self._patience)))["type"] == "ping":
            pass
        return message


def problem_in(message):
    return message["type"], message["problem"]["status"], message["problem"]["code"]
