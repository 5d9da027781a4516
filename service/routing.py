"""An endpoint as a Litestar route."""

import re
from typing import Any

from litestar import route
from litestar.handlers import HTTPRouteHandler
from litestar.types import Receive, Scope, Send

from service.call import Call
from service.context import Context
from service.endpoint import Endpoint
from service.rate_limit import check_rate


def route_to(endpoint: Endpoint, context: Context) -> HTTPRouteHandler:
    operation, handler = endpoint.operation, endpoint.handler
    limit = 0 if operation.unguarded else context.settings.requests_a_minute

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        call = Call(context, scope, receive)
        if limit:
            await check_rate(call, limit)
        reply = await handler(call)
        await reply(scope, receive, send)

    async def unreached() -> None:
        """The route's middleware answers, and so spares the cost of parsing that `Call` does itself."""

    path = re.sub(r"\{(\w+)\}", r"{\1:str}", operation.path)
    # Uptime monitors ask the probes with HEAD.
    methods: list[Any] = [operation.method] if path.startswith("/v1") else [operation.method, "HEAD"]
    return route(path, http_method=methods, middleware=[lambda app: answer])(unreached)
