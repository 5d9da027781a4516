"""uvicorn's HTTP/1.1, with one lost body mended and one system call saved."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from httptools import HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class HttpProtocol(HttpToolsProtocol):
    """Java's HttpClient and `curl --http2` offer `Upgrade: h2c`, and httptools then drops their body.

    Such a request is parsed a second time, without the offer.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._joining = _JoiningTransport(transport)
        self.transport = cast(asyncio.Transport, self._joining)
        self.parser = _Parser(self, self._decline_upgrade)

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._joining.flush()
        super().on_response_complete()

    def _decline_upgrade(self, after_head: bytes) -> None:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            return self.send_400_response("This is not a proxy.")
        headers = b"".join(b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        self.parser = _Parser(self, self._decline_upgrade)
        return self.parser.feed_data(
            b"%b %b HTTP/%b\r\n%b\r\n%b" % (method, self.url, version, headers, after_head)
        )


class _Parser(HttpRequestParser):
    def __init__(self, protocol: HttpProtocol, on_upgrade: Callable[[bytes], None]) -> None:
        super().__init__(protocol)
        self.set_dangerous_leniencies(lenient_data_after_close=True)
        self._on_upgrade = on_upgrade

    def feed_data(self, data: Any) -> None:
        try:
            super().feed_data(data)
        except HttpParserUpgrade as upgrade:
            self._on_upgrade(data[upgrade.args[0] :])


class _JoiningTransport:
    """Holds an answer's head back for its body. Socket writes are the largest cost of a move."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if self._head:
            self._transport.write(self._head + data)
            self._head = b""
        elif data.startswith(b"HTTP/1.1 20"):
            self._head = data
        else:
            self._transport.write(data)

    def flush(self) -> None:
        if self._head:
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)
