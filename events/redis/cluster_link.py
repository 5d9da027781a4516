"""A link to a Redis Cluster. redis-py follows the slots as they move."""

import asyncio
import random
from collections import defaultdict
from typing import Any

from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.cluster import PRIMARY
from redis.exceptions import RedisClusterException, RedisError, SlotNotCoveredError

from events.redis.link import TIMEOUT_SECONDS, Argument, failure_from
from events.redis.url import without_overrides

# For each node, so that one that hangs holds up only its own slots.
_MOST_AT_ONCE = 64
# redis-py raises beyond this. A redirected command uses a connection of one node and a place of another.
_MOST_CONNECTIONS = 4 * _MOST_AT_ONCE


class _GrowingCluster(RedisCluster):
    """redis-py knows only the nodes that hold a slot, and crashes on an ASK to one that was just added."""

    def get_node(
        self, host: str | None = None, port: int | None = None, node_name: str | None = None
    ) -> ClusterNode | None:
        node = super().get_node(host, port, node_name)
        if node is None and host and port:
            node = ClusterNode(host, port, PRIMARY, **self.nodes_manager.connection_kwargs)
            self.nodes_manager.nodes_cache[node.name] = node
        return node


class ClusterLink:
    def __init__(self, url: str) -> None:
        self._cluster = _GrowingCluster.from_url(
            without_overrides(url),
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS - 0.5,
            socket_connect_timeout=1,
            max_connections=_MOST_CONNECTIONS,
            require_full_coverage=False,
            retry=Retry(ConstantBackoff(0.05), 2),
        )
        self._cluster.set_response_callback("XRANGE", _as_it_came)
        self._cluster.set_response_callback("XREVRANGE", _as_it_came)
        self._places: defaultdict[ClusterNode | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_MOST_AT_ONCE)
        )

    async def call(self, *command: Argument) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._places[self._node_for(command)]:
                return await self._execute(command)
        except (RedisError, RedisClusterException, OSError) as error:
            raise failure_from(error) from None

    async def open_connection(self) -> AbstractConnection:
        try:
            await self._cluster.initialize()
        except RedisClusterException as error:
            raise failure_from(error) from None
        # PUBLISH reaches every node, so any will do, and a dead one is not picked for ever.
        node = random.choice(self._cluster.get_primaries())
        # Its owner keeps the time. With a timeout here, a send could swallow a cancellation.
        options: dict[str, Any] = node.connection_kwargs | {"socket_timeout": None}
        connection = node.connection_class(**options)
        await connection.connect()
        return connection

    async def close(self) -> None:
        await self._cluster.aclose()

    async def _execute(self, command: tuple[Argument, ...]) -> Any:
        """redis-py sends under asyncio.wait_for, which in Python 3.11 can swallow a cancellation."""
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            return await self._cluster.execute_command(*command)
        finally:
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    def _node_for(self, command: tuple[Argument, ...]) -> ClusterNode | None:
        key = command[3] if command[0] in ("EVALSHA", "EVAL") else command[1]
        try:
            return self._cluster.get_node_from_key(str(key))
        except SlotNotCoveredError:
            return None


def _as_it_came(response: Any, **kwargs: Any) -> Any:
    return response
