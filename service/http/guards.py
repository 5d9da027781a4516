"""Who may call a route. Its guard enforces that, and the OpenAPI document reads it off the guard."""

from dataclasses import dataclass
from typing import Any, cast

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler
from msgspec import Struct

from events.log.errors import NoSuchGame
from service.auth.callers import Caller, Roles
from service.auth.door import Credential
from service.http.request import ApiRequest


class _TicketQuery(Struct):
    ticket: str | None = None


@dataclass(frozen=True)
class Guard:
    roles: Roles

    async def __call__(self, connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler) -> None:
        request = cast(ApiRequest, connection)
        request.scope["auth"] = credential = self.credential_of(request)
        request.scope["user"] = await self.admit(request, credential)

    def credential_of(self, request: ApiRequest) -> Credential:
        return Credential(request.bearer, request.address)

    async def admit(self, request: ApiRequest, credential: Credential) -> Caller | None:
        raise NotImplementedError


class OfTenant(Guard):
    """For a route about no one game."""

    async def admit(self, request: ApiRequest, credential: Credential) -> Caller:
        return request.context.door.admit_to_tenant(credential, self.roles)


@dataclass(frozen=True)
class OfGame(Guard):
    """For a route under /v1/games/{id}. With `or_nobody`, a game that is not there gives no caller."""

    takes_ticket: bool = False
    or_nobody: bool = False

    def credential_of(self, request: ApiRequest) -> Credential:
        ticket = request.read_query(_TicketQuery).ticket if self.takes_ticket else None
        return Credential(request.bearer, request.address, ticket)

    async def admit(self, request: ApiRequest, credential: Credential) -> Caller | None:
        try:
            return await request.context.door.admit_to_game(credential, request.game_id, self.roles)
        except NoSuchGame:
            if self.or_nobody:
                return None
            raise


def guard_of(handler: BaseRouteHandler) -> Guard | None:
    return next((guard for guard in handler.guards or () if isinstance(guard, Guard)), None)
