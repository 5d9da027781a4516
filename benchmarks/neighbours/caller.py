"""An HTTP client for a service in trouble: every exchange has a deadline, and no outcome is an error."""

import asyncio
import json
import socket
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Self
from urllib.parse import urlsplit

from httptools import HttpResponseParser

CLOSED, UNANSWERED = 0, 1
# Hundreds of whole records would fill the driver's memory.
_MOST_KEPT = 256 * 1024


@dataclass
class Answer:
    status: int
    body: bytes
    seconds: float

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> Any:
        assert self.ok, self
        return json.loads(self.body)


def head(method: str, path: str, token: str | None = None, length: int = 0, extra: str = "") -> bytes:
    extra += f"authorization: Bearer {token}\r\n" if token else ""
    return f"{method} {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n{extra}\r\n".encode()


class Caller:
    """One connection, opened again if it has been lost."""

    def __init__(self, url: str, patience: float = 5) -> None:
        address = urlsplit(url)
        self._address, self._patience = (address.hostname, address.port), patience
        self._socket: socket.socket | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()

    async def ask(self, method: str, path: str, token: str | None = None, body: object = None) -> Answer:
        content = b"" if body is None else json.dumps(body).encode()
        return await self.send(head(method, path, token, len(content)) + content)

    async def send(self, request: bytes, streaming: bool = False) -> Answer:
        """With `streaming`, a 200 is returned at its head, and `hear` reads on."""
        started, self._reading = perf_counter(), _Reading()
        try:
            async with asyncio.timeout(self._patience):
                await self._exchange(request, streaming)
            status = self._reading.status
        except OSError as error:
            status = UNANSWERED if isinstance(error, TimeoutError) else CLOSED
            self.hang_up()
        return Answer(status, self._reading.body, perf_counter() - started)

    async def hear(self, text: bytes) -> bytes:
        """The stream so far, once it holds `text` or has been lost."""
        with suppress(OSError):
            while text not in self._reading.body:
                await self._receive()
        return self._reading.body

    @property
    def heard(self) -> bytes:
        """The start of the latest answer, whole or not."""
        return self._reading.body

    def hang_up(self) -> None:
        if self._socket:
            # A cancelled wait is unregistered only later, when the number may be another socket's.
            loop = asyncio.get_running_loop()
            loop.remove_reader(self._socket)
            loop.remove_writer(self._socket)
            self._socket.close()
            self._socket = None

    async def _exchange(self, request: bytes, streaming: bool) -> None:
        if not self._is_open():
            self.hang_up()
            self._socket = socket.socket()
            self._socket.setblocking(False)
            await asyncio.get_running_loop().sock_connect(self._socket, self._address)
        # A refusal may come while the request is still being sent.
        sending = asyncio.create_task(self._transmit(request))
        try:
            while not (self._reading.complete or (streaming and self._reading.status == 200)):
                await self._receive()
        finally:
            if sending.cancel():
                await asyncio.wait([sending])
                self.hang_up()
        if self._reading.last:
            self.hang_up()

    async def _transmit(self, request: bytes) -> None:
        assert self._socket
        with suppress(OSError):
            await asyncio.get_running_loop().sock_sendall(self._socket, request)

    async def _receive(self) -> None:
        assert self._socket
        # Reading never waits while there is data, which would starve the other callers.
        await asyncio.sleep(0)
        if not (data := await asyncio.get_running_loop().sock_recv(self._socket, 256 * 1024)):
            raise ConnectionResetError
        self._reading.parser.feed_data(data)

    def _is_open(self) -> bool:
        try:
            if self._socket:
                self._socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False


class _Reading:
    def __init__(self) -> None:
        self.parser = HttpResponseParser(self)
        self.status, self.body, self.complete, self.last = CLOSED, b"", False, False

    def on_headers_complete(self) -> None:
        self.status = self.parser.get_status_code()

    def on_body(self, body: bytes) -> None:
        # A connection that is closed to make room gets a second answer, perhaps in the same read.
        if len(self.body) < _MOST_KEPT and not self.complete:
            self.body += body

    def on_message_complete(self) -> None:
        self.complete, self.last = True, not self.parser.should_keep_alive()
