"""A link to one Redis. Commands that arrive together go as one pipeline, and share one fsync."""

import asyncio
import time
from collections import deque
from itertools import islice
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, ReadOnlyError, ResponseError

from events.redis.link import Argument, failure_from
from events.redis.silence import Silence
from events.redis.url import without_overrides

# Redis runs all that it has read before it answers any of it, so a long pipeline sounds like silence.
MOST_COMMANDS_A_PIPELINE = 256
_FULL_PIPELINE_BYTES = 1 << 20
_SECONDS_BETWEEN_LOOKS = 1


class NodeLink:
    def __init__(self, url: str) -> None:
        # Silence keeps the time; redis-py's own timeout would start a timer for each reply.
        self._pool = ConnectionPool.from_url(
            without_overrides(url), protocol=2, socket_timeout=None, retry=Retry(NoBackoff(), 0)
        )
        self._connection = self._new_connection()
        self._unanswered: deque[tuple[bytes, asyncio.Future[Any]]] = deque()
        self._next_look_for_the_primary = 0.0
        self._sender: asyncio.Task[None] | None = None

    async def call(self, *command: Argument) -> Any:
        # Packed here, so that an argument that cannot be sent fails its own caller and no other.
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        reply = self._sender.get_loop().create_future()
        self._unanswered.append((packed, reply))
        return await reply

    async def open_connection(self) -> AbstractConnection:
        connection = self._new_connection()
        await connection.connect()
        return connection

    async def close(self) -> None:
        if self._sender:
            await asyncio.wait([self._sender])
        await self._connection.disconnect()

    def _new_connection(self) -> AbstractConnection:
        connection: AbstractConnection = self._pool.make_connection()
        return connection

    async def _send_all(self) -> None:
        try:
            async with asyncio.timeout(None) as deadline:
                with Silence(deadline) as silence:
                    while self._unanswered:
                        await self._exchange_or_resend(silence)
        # Whatever went wrong, nobody may be left waiting.
        except Exception as error:
            await self._connection.disconnect(nowait=True)
            while self._unanswered:
                _settle(self._unanswered.popleft()[1], error)
        finally:
            self._sender = None

    async def _exchange_or_resend(self, silence: Silence) -> None:
        try:
            await self._exchange(silence)
        except ConnectionError:
            # The connection may only be left over from before a restart or a failover.
            await self._connection.disconnect(nowait=True)
            await self._exchange(silence)

    async def _exchange(self, silence: Silence) -> None:
        connection, pipeline = self._connection, self._next_pipeline()
        await connection.send_packed_command(b"".join(pipeline), check_health=False)
        for _ in pipeline:
            try:
                result = await connection.read_response()
            except ResponseError as error:
                if isinstance(error, ReadOnlyError):
                    self._look_for_the_primary()
                result = error
            silence.broken()
            _settle(self._unanswered.popleft()[1], result)

    def _next_pipeline(self) -> list[bytes]:
        pipeline, size = [], 0
        for packed, _ in islice(self._unanswered, MOST_COMMANDS_A_PIPELINE):
            pipeline.append(packed)
            size += len(packed)
            if size >= _FULL_PIPELINE_BYTES:
                break
        return pipeline

    def _look_for_the_primary(self) -> None:
        """The address may lead to the new primary by now. Until it does, this replica serves the reads."""
        if time.monotonic() >= self._next_look_for_the_primary:
            self._next_look_for_the_primary = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            raise ConnectionError("The primary has become a replica.")


def _settle(reply: asyncio.Future[Any], result: Any) -> None:
    if reply.cancelled():
        return
    if isinstance(result, Exception):
        reply.set_exception(failure_from(result))
    else:
        reply.set_result(result)
