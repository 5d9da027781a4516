"""An HTTP client that does as little as it can, so that it is not what is being measured."""

import asyncio
from typing import TypeVar, cast
from urllib.parse import urlsplit

Kind = TypeVar("Kind", bound="Connection")


class Connection(asyncio.Protocol):
    """One kept-alive connection, which carries a request or an event stream at a time."""

    def __init__(self) -> None:
        self._received = b""
        self._streaming = False
        self._answers: asyncio.Queue[tuple[int, bytes]] = asyncio.Queue()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._answers.put_nowait((0, b"the connection closed"))

    def data_received(self, data: bytes) -> None:
        self._received += data
        while self._take_message() if self._streaming else self._take_answer():
            pass

    async def request(self, method: bytes, path: bytes, headers: bytes = b"", body: bytes = b"") -> bytes:
        self.transport.write(
            b"%b %b HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n%b\r\n%b"
            % (method, path, len(body), headers, body)
        )
        return await self.next()

    async def next(self) -> bytes:
        """The body of the answer, or the stream's next message that is not a ping."""
        status, body = await self._answers.get()
        if not 200 <= status < 300:
            raise RuntimeError(f"{status}: {body!r}")
        return body

    def _take_answer(self) -> bool:
        head, found, rest = self._received.partition(b"\r\n\r\n")
        if not found:
            return False
        if b"transfer-encoding: chunked" in head:
            self._streaming, self._received = True, rest
            return True
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0)
        if len(rest) < length:
            return False
        self._answers.put_nowait((int(head[9:12]), rest[:length]))
        self._received = rest[length:]
        return True

    def _take_message(self) -> bool:
        size, found, rest = self._received.partition(b"\r\n")
        if not found or len(rest) < (length := int(size, 16)) + 2:
            return False
        self._streaming, self._received = length > 0, rest[length + 2 :]
        if length and not rest.startswith(b"event: ping"):
            self._answers.put_nowait((200, rest[:length]))
        return True


class Socket(Connection):
    """A WebSocket, for messages under 64 KiB."""

    def send(self, text: bytes) -> None:
        size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        self.transport.write(b"\x81%b\0\0\0\0%b" % (size, text))

    def _take_answer(self) -> bool:
        head, found, rest = self._received.partition(b"\r\n\r\n")
        if found:
            self._answers.put_nowait((200 if head[9:12] == b"101" else 0, head))
            self._streaming, self._received = True, rest
        return bool(found)

    def _take_message(self) -> bool:
        received = self._received
        if len(received) < 4:
            return False
        start, length = (4, int.from_bytes(received[2:4])) if received[1] == 126 else (2, received[1])
        if len(received) < start + length:
            return False
        text, self._received = received[start : start + length], received[start + length :]
        if text != b'{"type":"ping"}':
            self._answers.put_nowait((200, text))
        return True


async def connect(url: str) -> Connection:
    return await _connect(url, Connection)


async def open_socket(url: str) -> Socket:
    socket = await _connect(url, Socket)
    socket.transport.write(
        b"GET /v1/socket HTTP/1.1\r\nhost: localhost\r\nupgrade: websocket\r\nconnection: upgrade\r\n"
        b"sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\nsec-websocket-version: 13\r\n\r\n"
    )
    await socket.next()
    return socket


async def _connect(url: str, kind: type[Kind]) -> Kind:
    address = urlsplit(url)
    loop = asyncio.get_running_loop()
    return (await loop.create_connection(kind, str(address.hostname), address.port or 80))[1]


def bearer(token: str) -> bytes:
    return b"authorization: Bearer %b\r\n" % token.encode()
