"""Gives each request an id, a line in the log and a place in the metrics."""

import re
import secrets
from collections.abc import Awaitable
from functools import cache
from itertools import count
from time import perf_counter

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from prometheus_client import Counter, Histogram

from events.redis.keys import is_game_id
from service.telemetry import metrics
from service.telemetry.logs import log

_SAFE_ID = re.compile(rb"[\w.:-]{1,64}")
_METHODS = frozenset(("GET", "HEAD", "POST", "DELETE", "OPTIONS"))


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._prefix = secrets.token_hex(6).encode()
        self._numbers = count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await self._app(scope, receive, send)
        started = perf_counter()
        request_id = self._id_for(scope)
        scope["state"]["request_id"] = request_id.decode()

        def send_noted(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", request_id)]
                _note(scope, message["status"], perf_counter() - started)
            return send(message)

        return await self._app(scope, receive, send_noted)

    def _id_for(self, scope: Scope) -> bytes:
        for name, value in scope["headers"]:
            if name == b"x-request-id" and _SAFE_ID.fullmatch(value):
                return value
        return b"%b-%d" % (self._prefix, next(self._numbers))


def _note(scope: Scope, status: int, seconds: float) -> None:
    # The route's template stands in for the path and query, where a client may have put a credential.
    route = scope.get("path_template", "unknown")
    method = str(scope.get("method"))
    method = method if method in _METHODS else "other"
    requests, durations = _metrics_for(method, route, status)
    requests.inc()
    durations.observe(seconds)
    game_id = scope.get("path_params", {}).get("id", "")
    (log.warning if status >= 500 else log.info)(
        "request",
        request_id=scope["state"]["request_id"],
        method=method,
        route=route,
        game=game_id if is_game_id(game_id) else None,
        status=status,
        code=scope["state"].get("problem"),
        ms=round(seconds * 1000, 1),
    )


@cache
def _metrics_for(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(method, route, status), metrics.REQUEST_SECONDS.labels(method, route)
