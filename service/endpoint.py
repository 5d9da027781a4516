"""An endpoint is declared once, for Litestar's router and for the OpenAPI document alike."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from litestar import Request, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from msgspec import Struct

from service.call import Call
from service.callers import ANYONE, Roles
from service.context import Context
from service.problems import Code
from service.rate_limit import check_rate

Handler = Callable[[Call], Awaitable[ASGIApp]]


@dataclass(frozen=True)
class Operation:
    """Decorates a handler. Its name is the operation id, and its docstring the summary and description."""

    method: Literal["GET", "POST", "DELETE"]
    path: str
    callers: Roles = ANYONE
    query: type[Struct] | None = None
    body: Any = None
    examples: Mapping[str, object] = field(default_factory=dict)
    status: int = 200
    answer: Any = None
    errors: tuple[Code, ...] = ()
    idempotent: bool = False
    uses_store: bool = True

    def __call__(self, handler: Handler) -> "Endpoint":
        return Endpoint(self, handler)


@dataclass(frozen=True)
class Endpoint:
    operation: Operation
    handler: Handler

    def route(self, context: Context) -> HTTPRouteHandler:
        operation, handler = self.operation, self.handler
        limit = context.settings.requests_a_minute if operation.uses_store else 0

        async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
            call = Call(context, request.scope, request.receive)
            if limit:
                await check_rate(call, limit)
            return await handler(call)

        path = re.sub(r"\{(\w+)\}", r"{\1:str}", operation.path)
        # Uptime monitors ask the probes with HEAD.
        methods: list[Any] = [operation.method] if path.startswith("/v1") else [operation.method, "HEAD"]
        return route(path, http_method=methods, name=handler.__name__, status_code=200)(handle)
