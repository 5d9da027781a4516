"""Answers as plain ASGI messages, which cost a fraction of a framework response."""

from collections.abc import Sequence

import msgspec
from litestar.types import Receive, Scope, Send

Header = tuple[bytes, bytes]

NO_STORE: Header = (b"cache-control", b"no-store")
NO_SNIFFING: Header = (b"x-content-type-options", b"nosniff")

encode_json = msgspec.json.Encoder().encode


class Reply:
    """`content` is sent as JSON. Without any, the answer has no body."""

    def __init__(
        self, content: object = None, status: int = 200, headers: Sequence[Header] = (NO_STORE,)
    ) -> None:
        self._status = status
        self._headers = list(headers)
        self._body = b""
        if content is not None:
            self._body = encode_json(content)
            self._headers += (
                (b"content-type", b"application/json"),
                (b"content-length", b"%d" % len(self._body)),
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self._status, "headers": self._headers})
        await send({"type": "http.response.body", "body": self._body, "more_body": False})


def created_at(game_id: str, content: object) -> Reply:
    return Reply(content, 201, (NO_STORE, (b"location", b"/v1/games/" + game_id.encode())))
