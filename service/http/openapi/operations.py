"""A route as the document needs it, read off its Litestar handler."""

import re
from dataclasses import dataclass
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from litestar.handlers import HTTPRouteHandler

from service.auth.callers import Roles
from service.http.api import SECTIONS
from service.http.documented import Documented
from service.http.guards import guard_of
from service.http.replies import Reply


@dataclass(frozen=True)
class Operation:
    """No `callers` means that it reads no credential, and is not rate limited."""

    name: str
    section: str
    summary: str
    description: str
    method: str
    path: str
    callers: Roles
    status: int
    answer: Any
    doc: Documented


def _operation(handler: HTTPRouteHandler, section: str) -> Operation:
    [path], [method], guard = handler.paths, handler.http_methods - {"HEAD"}, guard_of(handler)
    summary, _, description = cleandoc(handler.fn.__doc__ or "").partition("\n\n")
    return Operation(
        name=handler.handler_name,
        section=section,
        summary=summary,
        description=" ".join(description.split()),
        method=method,
        path=re.sub(r":\w+}", "}", path),
        callers=guard.roles if guard else (),
        status=handler.status_code,
        answer=_content_of(get_type_hints(handler.fn)["return"]),
        doc=handler.opt.get("doc", Documented()),
    )


def _content_of(returned: Any) -> Any:
    if get_origin(returned) in (Reply, UnionType):
        return _content_of(get_args(returned)[0])
    return None if returned is NoneType else returned


OPERATIONS = tuple(_operation(each, section) for section, handlers in SECTIONS.items() for each in handlers)
