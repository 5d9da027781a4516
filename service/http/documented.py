"""What the OpenAPI document needs to know of a route, beyond its signature, docstring and guard."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from service.problems import Code


@dataclass(frozen=True)
class Documented:
    """Give it to a route's decorator as `doc`. `errors` are those that its kind does not imply."""

    query: type[Struct] | None = None
    body: Any = None
    examples: Mapping[str, object] = field(default_factory=dict)
    errors: tuple[Code, ...] = ()
    idempotent: bool = False
