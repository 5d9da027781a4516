"""One request, as a handler sees it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b
from typing import TypeVar

import msgspec
from litestar.types import Receive, Scope
from typing_extensions import TypeForm

from events.log.commit import Game, Receipt
from events.redis.keys import OPEN_TENANT
from service.auth import tokens
from service.auth.callers import (
    ANYONE,
    SPECTATOR,
    Caller,
    Roles,
    caller_named,
    caller_of,
    check_alive,
    check_role,
    key_caller,
    stranger_to,
)
from service.context import Context
from service.http.validation import read_body, read_query
from service.problems import Problem

T = TypeVar("T")

LARGEST_BODY = 64 * 1024
IDEMPOTENCY_KEY_LENGTHS = range(16, 256)

_encode_sorted = msgspec.json.Encoder(order="deterministic").encode


class Call:
    def __init__(self, context: Context, scope: Scope, receive: Receive) -> None:
        self.context = context
        self.store = context.store
        self.scope = scope
        self._receive = receive
        self._headers = dict(scope["headers"])
        self.credential = _bearer(self.header(b"authorization"))
        self.key_tenant = context.api_keys.tenant_of(self.credential) if self.credential else None

    @property
    def game_id(self) -> str:
        return self.path_part("id")

    def path_part(self, name: str) -> str:
        return str(self.scope["path_params"][name])

    def header(self, name: bytes) -> str | None:
        value = self._headers.get(name)
        return None if value is None else value.decode("latin-1")

    def query(self, kind: type[T]) -> T:
        return read_query(self.scope["query_string"], kind)

    async def body(self, kind: TypeForm[T]) -> T:
        return read_body(await self.raw_body(LARGEST_BODY), kind)

    async def raw_body(self, largest: int) -> bytes:
        body = bytearray()
        declared = int(self._headers.get(b"content-length", 0))
        while max(declared, len(body)) <= largest:
            message = await self._receive()
            if message["type"] != "http.request":
                raise Problem("malformed_request", "The connection closed before the body was whole.")
            body += message["body"]
            if not message.get("more_body") and len(body) <= largest:
                return bytes(body)
        raise Problem("too_large", f"The body may be {largest // 1024} KiB at most.")

    @asynccontextmanager
    async def held_open(self) -> AsyncIterator[None]:
        """For a wait. The block is left early if the client hangs up, which frees its place under the cap."""

        async def notice_hang_up() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass
            hang_up.reschedule(0)

        with self.context.holding_open(), suppress(TimeoutError):
            async with asyncio.timeout(None) as hang_up:
                noticing = asyncio.create_task(notice_hang_up())
                try:
                    yield
                finally:
                    noticing.cancel()

    def receipt(self, caller: Caller, body: object = None) -> Receipt | None:
        key = self.header(b"idempotency-key")
        if key is None:
            return None
        key = key[1:-1] if key.startswith('"') and key.endswith('"') else key
        if len(key) not in IDEMPOTENCY_KEY_LENGTHS:
            detail = "Idempotency-Key must be 16 to 255 characters; a random UUID is best."
            raise Problem("invalid_request", detail, "/Idempotency-Key")
        scoped_key = f"{caller.subject}\n{self.scope['path']}\n{key}".encode()
        content = body if isinstance(body, bytes) else _encode_sorted(body)
        return Receipt(blake2b(scoped_key, digest_size=12).digest(), blake2b(content, digest_size=6).digest())

    def caller(self, game: Game, allowed: Roles = ANYONE, ticket: str | None = None) -> Caller:
        caller = self.claimed_caller(game, ticket)
        check_alive(caller, game.state)
        check_role(caller, allowed)
        return caller

    def claimed_caller(self, game: Game, ticket: str | None = None) -> Caller:
        """Who the credential was made for, though it may since have died."""
        if ticket is None:
            return caller_of(game, self.credential, self.key_tenant)
        subject = tokens.subject_of_ticket(game, ticket, self.store.clock.now())
        if subject and not subject.startswith("key."):
            return caller_named(subject)
        fingerprints = self.context.api_keys.fingerprints_of(game.origin.tenant)
        if subject in [tokens.key_subject(game, fingerprint) for fingerprint in fingerprints]:
            return key_caller(game.origin.tenant)
        raise stranger_to(game)

    def tenant(self) -> tuple[str, Caller]:
        """For requests about no one game: these take a key, unless the service is open."""
        if self.credential is None and not self.context.api_keys.are_required:
            return OPEN_TENANT, SPECTATOR
        tenant = self.tenant_by_key()
        return tenant, key_caller(tenant)

    def tenant_by_key(self) -> str:
        if self.key_tenant is not None:
            return self.key_tenant
        if self.context.api_keys.are_required:
            raise Problem("unauthorized", "Send a valid API key as 'Authorization: Bearer ...'.")
        raise Problem("unauthorized", "This service has no API keys; NINETYNINE_API_KEYS sets them.")

    def check_key(self, caller: Caller) -> None:
        """On an open service nobody has a key, so no token is merely the wrong role."""
        if not self.context.api_keys.are_required:
            self.tenant_by_key()
        check_role(caller, ("key",))


def _bearer(authorization: str | None) -> str | None:
    """Any other scheme gives a credential that matches nothing, so that it is refused, not ignored."""
    if authorization is None:
        return None
    scheme, _, credential = authorization.partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""
