"""The endpoints as Litestar routes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from litestar import route
from litestar.handlers import HTTPRouteHandler
from litestar.types import Receive, Send

from service.context import Context
from service.http.endpoint import Endpoint
from service.http.rate_limit import check_rate
from service.http.request import Call


def routes_to(endpoints: Iterable[Endpoint], context: Context) -> list[HTTPRouteHandler]:
    """One for each path, since Litestar's answer to OPTIONS lists the methods of only one."""
    by_path: dict[str, dict[Any, Endpoint]] = defaultdict(dict)
    for endpoint in endpoints:
        path = endpoint.operation.path
        by_path[path][endpoint.operation.method] = endpoint
        # Uptime monitors ask the probes with HEAD.
        if not path.startswith("/v1"):
            by_path[path]["HEAD"] = endpoint
    return [_route(path, by_method, context) for path, by_method in by_path.items()]


def _route(path: str, by_method: dict[Any, Endpoint], context: Context) -> HTTPRouteHandler:
    limit = context.settings.requests_a_minute

    async def answer(scope: Any, receive: Receive, send: Send) -> None:
        endpoint, call = by_method[scope["method"]], Call(context, scope, receive)
        if limit and not endpoint.operation.unguarded:
            await check_rate(call, limit)
        reply = await endpoint.handler(call)
        await reply(scope, receive, send)

    async def unreached() -> None:
        """The route's middleware answers, and so spares the cost of parsing that `Call` does itself."""

    typed_path = re.sub(r"\{(\w+)\}", r"{\1:str}", path)
    return route(typed_path, http_method=list(by_method), middleware=[lambda app: answer])(unreached)
