"""A link to a Redis Cluster. redis-py follows the slots as they move."""

import asyncio
import random
from typing import Any

from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import RedisClusterException, RedisError

from events.link import TIMEOUT_SECONDS, Argument, failure_from

# Below redis-py's 100 connections a node, beyond which it raises.
_MOST_AT_ONCE = 96


class ClusterLink:
    def __init__(self, url: str) -> None:
        self._cluster = RedisCluster.from_url(
            url,
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS - 0.5,
            socket_connect_timeout=1,
            require_full_coverage=False,
            retry=Retry(ConstantBackoff(0.05), 2),
        )
        self._cluster.set_response_callback("XRANGE", _as_it_came)
        self._cluster.set_response_callback("XREVRANGE", _as_it_came)
        self._places = asyncio.Semaphore(_MOST_AT_ONCE)

    async def call(self, *command: Argument) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._places:
                return await self._cluster.execute_command(*command)
        except (RedisError, RedisClusterException, OSError) as error:
            raise failure_from(error) from None

    async def open_connection(self) -> AbstractConnection:
        try:
            await self._cluster.initialize()
        except RedisClusterException as error:
            raise failure_from(error) from None
        # PUBLISH reaches every node, so any will do, and a dead one is not picked for ever.
        node = random.choice(self._cluster.get_primaries())
        connection = node.connection_class(**node.connection_kwargs)
        await connection.connect()
        return connection

    async def close(self) -> None:
        await self._cluster.aclose()


def _as_it_came(response: Any, **kwargs: Any) -> Any:
    return response
