"""A webhook receiver on loopback, which answers as a test tells it to."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.waiting import eventually


@dataclass
class Delivery:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def event(self):
        return json.loads(self.body)


class Receiver:
    """Gives `answers` in turn, and `then` ever after: each a status, or a function of the HTTP handler."""

    def __init__(self, *answers, then=204, tls=None):
        self.deliveries, self.then = [], then
        self.released = threading.Event()
        self._answers = iter(answers)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def events(self):
        return [delivery.event for delivery in self.deliveries]

    def wait_for(self, count):
        eventually(lambda: len(self.deliveries) >= count, 40)
        return self.events

    def take(self, handler, body):
        headers = {name.lower(): value for name, value in handler.headers.items()}
        answer = next(self._answers, self.then)
        self.deliveries.append(Delivery(handler.path, headers, body, time.monotonic()))
        answer(handler) if callable(answer) else handler.answer(answer)


def once_released(handler):
    handler.server.receiver.released.wait(60)
    handler.answer(204)


def hang_up(handler):
    handler.close_connection = True


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        # Tests kill the sender.
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        self.server.receiver.take(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))

    do_GET = do_POST

    def answer(self, status, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": "0"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
