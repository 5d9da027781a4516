"""An endpoint is declared once, for Litestar's router and for the OpenAPI document alike."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from litestar.types import ASGIApp
from msgspec import Struct

from service.auth.callers import ANYONE, Roles
from service.http.request import Call
from service.problems import Code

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
    # Reads no credential, and is not rate limited.
    unguarded: bool = False

    def __call__(self, handler: Handler) -> "Endpoint":
        return Endpoint(self, handler)


@dataclass(frozen=True)
class Endpoint:
    operation: Operation
    handler: Handler
