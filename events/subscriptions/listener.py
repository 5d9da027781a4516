"""One pub/sub connection for each process, which wakes whoever waits on a topic.

A message is only a hint that a stream has grown. One may be lost, so each channel also rings when
its subscription is confirmed, and on a slow heartbeat.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from events.log.commit import Game
from events.redis.failure_log import log_failure
from events.redis.link import TIMEOUT_SECONDS, Link, StoreUnavailable

HEARTBEAT_SECONDS = 15.0
_PING_SECONDS = 3.0
_RECONNECT_SECONDS = 0.2


class Change:
    """Happens once. asyncio's Event would take 4% of a move, in making it and in looking up the loop."""

    __slots__ = ("_loop", "_waiters")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiters: list[asyncio.Future[None]] | None = []

    def wait(self) -> asyncio.Future[None]:
        waiter = self._loop.create_future()
        if self._waiters is None:
            waiter.set_result(None)
        else:
            self._waiters.append(waiter)
        return waiter

    def is_set(self) -> bool:
        return self._waiters is None

    def set(self) -> None:
        for waiter in self._waiters or ():
            if not waiter.cancelled():
                waiter.set_result(None)
        self._waiters = None


class Channel:
    """The waiters on one topic. Take `changed` before looking at the store, and wait on it after."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self.changed = Change(loop)
        self.heartbeats = 0
        self.waiters = 0
        # A game's latest version, or the one read that all its waiters share. None: nobody knows.
        self.head: Game | asyncio.Task[Game] | None = None

    def ring(self, head: Game | None = None) -> None:
        self.head = head
        self.changed.set()
        self.changed = Change(self._loop)


class Listener:
    def __init__(self, link: Link, signature: str, heartbeat_seconds: float = HEARTBEAT_SECONDS) -> None:
        self._link = link
        self._signature = signature.encode()
        self._heartbeat_seconds = heartbeat_seconds
        self._channels: dict[str, Channel] = {}
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()
        self.closing = False

    def channel(self, topic: str) -> Channel | None:
        return self._channels.get(topic)

    @contextmanager
    def waiting_on(self, topic: str) -> Iterator[Channel]:
        channel = self._channels.get(topic)
        if channel is None:
            channel = self._channels[topic] = Channel(asyncio.get_running_loop())
            self._tell_redis(topic)
            asyncio.get_running_loop().call_later(self._heartbeat_seconds, self._beat, topic)
        channel.waiters += 1
        try:
            yield channel
        finally:
            channel.waiters -= 1

    def close(self) -> None:
        """Wakes every waiter for the last time."""
        self.closing = True
        for channel in self._channels.values():
            channel.changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._listen()
            except* (RedisError, OSError, StoreUnavailable) as failures:
                log_failure(failures.exceptions[0])
                await asyncio.sleep(_RECONNECT_SECONDS)

    def _beat(self, topic: str) -> None:
        # An idle channel is kept until now, since a client that waits once usually waits again.
        channel = self._channels[topic]
        if channel.waiters:
            channel.heartbeats += 1
            channel.ring()
            asyncio.get_running_loop().call_later(self._heartbeat_seconds, self._beat, topic)
        else:
            del self._channels[topic]
            self._tell_redis(topic)

    def _tell_redis(self, topic: str) -> None:
        self._unsent.add(topic)
        self._has_unsent.set()

    async def _listen(self) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            connection = await self._link.open_connection()
        try:
            self._unsent = set(self._channels)
            async with asyncio.TaskGroup() as group, asyncio.timeout(None) as silence:
                group.create_task(self._subscribe(connection, silence))
                await self._receive(connection, silence)
        finally:
            await connection.disconnect(nowait=True)

    async def _subscribe(self, connection: AbstractConnection, silence: asyncio.Timeout) -> None:
        while True:
            topics, self._unsent = self._unsent, set()
            self._has_unsent.clear()
            if wanted := [topic for topic in topics if topic in self._channels]:
                await connection.send_command("SUBSCRIBE", *wanted)
            if unwanted := topics.difference(wanted):
                await connection.send_command("UNSUBSCRIBE", *unwanted)
            if silence.when() is None:
                silence.reschedule(asyncio.get_running_loop().time() + _PING_SECONDS)
                await connection.send_command("PING")
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._has_unsent.wait()

    async def _receive(self, connection: AbstractConnection, silence: asyncio.Timeout) -> None:
        while True:
            match await connection.read_response(timeout=float("inf")):
                case [b"message" | b"subscribe", bytes(topic), hint]:
                    if hint != self._signature and (channel := self._channels.get(topic.decode())):
                        channel.ring()
                case b"PONG" | [b"pong", _]:
                    silence.reschedule(None)
