"""Litestar's request, with the readers that the API's conventions call for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from litestar import Request
from typing_extensions import TypeForm

from events.log.commit import Receipt
from service.application.retries import receipt_for
from service.auth.callers import Caller
from service.auth.door import Credential
from service.context import Context
from service.http.validation import read_body, read_query
from service.problems import Problem

T = TypeVar("T")

LARGEST_BODY = 64 * 1024


class HungUp(Exception):
    pass


class ApiRequest(Request[Caller, Credential, Any]):
    """A route's guard sets `auth` to the credential, and `user` to the caller whom it admitted.

    Litestar's own parsing would refuse an empty body, a byte order mark and UTF-16, and take "12" for 12.
    """

    _raw_headers: dict[bytes, bytes] | None = None

    @property
    def context(self) -> Context:
        context: Context = self.scope["litestar_app"].state["context"]
        return context

    @property
    def game_id(self) -> str:
        return str(self.scope["path_params"]["id"])

    @property
    def bearer(self) -> str | None:
        """Any other scheme gives a credential that matches nothing, so that it is refused, not ignored."""
        authorization = self.header(b"authorization")
        if authorization is None:
            return None
        scheme, _, credential = authorization.partition(" ")
        return credential.strip() if scheme.lower() == "bearer" else ""

    def header(self, name: bytes) -> str | None:
        if self._raw_headers is None:
            self._raw_headers = dict(self.scope["headers"])
        value = self._raw_headers.get(name)
        return None if value is None else value.decode("latin-1")

    def read_query(self, kind: type[T]) -> T:
        return read_query(self.scope["query_string"], kind)

    async def read_body(self, kind: TypeForm[T]) -> T:
        return read_body(await self.read_bytes(LARGEST_BODY), kind)

    async def read_bytes(self, largest: int) -> bytes:
        body = bytearray()
        declared = int(self.header(b"content-length") or 0)
        while max(declared, len(body)) <= largest:
            message = await self.receive()
            if message["type"] != "http.request":
                raise Problem("malformed_request", "The connection closed before the body was whole.")
            body += message["body"]
            if not message.get("more_body") and len(body) <= largest:
                return bytes(body)
        raise Problem("too_large", f"The body may be {largest // 1024} KiB at most.")

    def receipt(self, body: object = None, subject: str | None = None) -> Receipt | None:
        """From the Idempotency-Key, which is the caller's own unless another `subject` is given."""
        key = self.header(b"idempotency-key")
        if key is None:
            return None
        key = key[1:-1] if key.startswith('"') and key.endswith('"') else key
        return receipt_for(key, self.user.subject if subject is None else subject, self.scope["path"], body)

    @asynccontextmanager
    async def while_connected(self) -> AsyncIterator[None]:
        """For a wait or a long read, which stops if the client hangs up. Any body must have been read."""

        async def notice_hang_up() -> None:
            while (await self.receive())["type"] != "http.disconnect":
                pass
            hang_up.reschedule(0)

        try:
            async with asyncio.timeout(None) as hang_up:
                noticing = asyncio.create_task(notice_hang_up())
                try:
                    yield
                finally:
                    noticing.cancel()
        except TimeoutError:
            if not hang_up.expired():
                raise
            raise HungUp from None
