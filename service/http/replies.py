"""The API's response class: JSON that nobody may cache, in a fraction of the calls of Litestar's own."""

from typing import Any, TypeVar

from litestar import Response
from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send

from service.formats.json_text import encode_json

T = TypeVar("T")

NO_STORE = b"cache-control", b"no-store"


class Reply(Response[T]):
    """Its `headers` are named in lower case. Without content, the answer has no body."""

    def to_asgi_response(self, *_: Any, status_code: int | None = None, **__: Any) -> ASGIResponse:
        headers = [] if "cache-control" in self.headers else [NO_STORE]
        for name, value in self.headers.items():
            headers.append((name.encode(), value.encode()))
        body = b""
        if self.content is not None:
            body = encode_json(self.content)
            headers += (b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))
        return _Ready(self.status_code or status_code or 200, headers, body)


class _Ready(ASGIResponse):
    def __init__(self, status: int, headers: list[tuple[bytes, bytes]], body: bytes) -> None:
        self.status_code, self._headers, self.body = status, headers, body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self._headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


def at_game(game_id: str, content: T) -> Reply[T]:
    return Reply(content, headers={"location": f"/v1/games/{game_id}"})
