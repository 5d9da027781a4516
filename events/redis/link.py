"""The way to Redis: raw commands, raw replies, and one error for every way in which it can be down."""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any, Protocol

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ResponseError

from events.redis import topics
from events.redis.failure_log import log_failure

Argument = bytes | str | int | float

TIMEOUT_SECONDS = 2.5


class StoreUnavailable(Exception):
    """Redis did not answer, or would not. A write that raised this may have happened."""


class StoreSilent(StoreUnavailable):
    """The caller has already waited as long as a request may."""


class WrongType(StoreUnavailable):
    """The key holds another kind of value, as that of an archived game does."""


class Link(Protocol):
    is_cluster: bool

    async def call(self, *command: Argument) -> Any:
        """A command names a key. It must be safe to repeat, since a broken connection sends it again."""

    async def open_connection(self, tag: str = "") -> AbstractConnection:
        """A connection of the caller's own, for pub/sub, to the node that holds the hash tag."""

    async def close(self) -> None: ...


class Script:
    def __init__(self, source: str) -> None:
        self._on_a_node = source, _sha_of(source)
        source = source.replace(topics.HINT, topics.HINT_IN_SHARD)
        self._on_a_cluster = source, _sha_of(source)

    async def run(self, link: Link, keys: Sequence[str], *arguments: Argument) -> Any:
        source, sha = self._on_a_cluster if link.is_cluster else self._on_a_node
        try:
            return await link.call("EVALSHA", sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return await link.call("EVAL", source, len(keys), *keys, *arguments)


def _sha_of(source: str) -> bytes:
    return sha1(source.encode(), usedforsecurity=False).hexdigest().encode()


def failure_from(error: BaseException) -> Exception:
    if isinstance(error, NoScriptError):
        return error
    if isinstance(error, ResponseError) and str(error).startswith("WRONGTYPE") and "script" not in str(error):
        return WrongType("WRONGTYPE")
    log_failure(error)
    if isinstance(error, TimeoutError):
        return StoreSilent("no answer in time")
    # Clients see this, and Redis's own words may hold cards or addresses.
    return StoreUnavailable(type(error).__name__)
