"""A link to one Redis. Commands that arrive together go as one pipeline, and share one fsync."""

import asyncio
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, ReadOnlyError, ResponseError

from events.redis.link import TIMEOUT_SECONDS, Argument, failure_from


class NodeLink:
    def __init__(self, url: str) -> None:
        # One deadline covers a whole pipeline; redis-py's own would start a timer for each reply.
        self._pool = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, retry=Retry(NoBackoff(), 0)
        )
        self._connection = self._new_connection()
        self._packed: list[bytes] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._sender: asyncio.Task[None] | None = None

    async def call(self, *command: Argument) -> Any:
        # Packed here, so that an argument that cannot be sent fails its own caller and no other.
        self._packed.append(hiredis.pack_command(command))  # type: ignore[arg-type]
        reply = asyncio.get_running_loop().create_future()
        self._replies.append(reply)
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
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
            while self._replies:
                pipeline, replies = self._take_queue()
                try:
                    results = await self._exchange_in_time(pipeline, len(replies))
                # Whatever went wrong, nobody may be left waiting.
                except Exception as error:
                    await self._connection.disconnect(nowait=True)
                    # Those queued meanwhile would only wait as long again.
                    replies += self._take_queue()[1]
                    results = [error] * len(replies)
                for reply, result in zip(replies, results, strict=True):
                    _settle(reply, result)
        finally:
            self._sender = None

    def _take_queue(self) -> tuple[bytes, list[asyncio.Future[Any]]]:
        queue = b"".join(self._packed), self._replies
        self._packed, self._replies = [], []
        return queue

    async def _exchange_in_time(self, pipeline: bytes, count: int) -> list[Any]:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            try:
                return await self._exchange(pipeline, count)
            except ConnectionError:
                # The connection may only be left over from before a restart or a failover.
                await self._connection.disconnect(nowait=True)
                return await self._exchange(pipeline, count)

    async def _exchange(self, pipeline: bytes, count: int) -> list[Any]:
        connection = self._connection
        await connection.send_packed_command(pipeline, check_health=False)
        results = []
        for _ in range(count):
            try:
                results.append(await connection.read_response())
            except ReadOnlyError:
                raise ConnectionError("The primary has become a replica.") from None
            except ResponseError as error:
                results.append(error)
        return results


def _settle(reply: asyncio.Future[Any], result: Any) -> None:
    if reply.cancelled():
        return
    if isinstance(result, Exception):
        reply.set_exception(failure_from(result))
    else:
        reply.set_result(result)
