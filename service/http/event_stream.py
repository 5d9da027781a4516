"""A game as Server-Sent Events."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import datetime

from litestar.types import Receive, Scope, Send
from msgspec import Struct

from domain.game.events import PublicEvent
from domain.views.view import View, Viewer, view_of
from events.log.commit import Game
from events.log.journal import NoSuchGame
from service.auth.callers import Caller
from service.context import Context
from service.http.replies import NO_STORE, encode_json
from service.live.renditions import Renditions

_HEADERS = (NO_STORE, (b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no"))
_PING = b"event: ping\ndata: {}\n\n"
_END = b"event: end\ndata: {}\n\n"


class Snapshot(Struct, frozen=True, gc=False):
    """The data of a `snapshot` message."""

    game: View


class Update(Struct, frozen=True, gc=False):
    """The data of an `update` message: one version, and the view that it leads to."""

    version: int
    at: datetime
    events: tuple[PublicEvent, ...]
    game: View


def message_id(game: Game) -> str:
    return f"{game.commit.version}-{game.commit.id}"


def snapshot(game: Game, viewer: Viewer) -> bytes:
    return _message(b"snapshot", game, Snapshot(view_of(game.state, viewer)))


def update(game: Game, viewer: Viewer, renditions: Renditions) -> bytes:
    events, view = renditions.seen_by(viewer, game)
    return _message(b"update", game, Update(game.commit.version, game.commit.at, events, view))


@dataclass
class EventStream:
    """Sends `opening`, then each version after `sent`. `latest` is the version that admitted the caller."""

    context: Context
    caller: Caller
    viewer: Viewer
    opening: bytes
    sent: Game
    latest: Game

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self.context.holding_open():
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            async with asyncio.TaskGroup() as group:
                writing = group.create_task(self._write(send))
                # The server reports a hang-up here, and also the end of the answer.
                while (await receive())["type"] != "http.disconnect":
                    pass
                writing.cancel()

    async def _write(self, send: Send) -> None:
        await send({"type": "http.response.body", "body": self.opening, "more_body": True})
        with suppress(NoSuchGame):
            await self._write_versions(send)
        await send(
            {"type": "http.response.body", "body": _END if self._has_ended else b"", "more_body": False}
        )

    async def _write_versions(self, send: Send) -> None:
        if self._has_ended:
            return
        async with aclosing(self.context.store.live.follow(self.sent, self.latest)) as versions:
            async for game in versions:
                message = _PING if game is None else self._message_for(game)
                if message is None:
                    return
                await send({"type": "http.response.body", "body": message, "more_body": True})
                if self._has_ended:
                    return

    def _message_for(self, game: Game) -> bytes | None:
        """None if the caller's token has died."""
        follows = game.parent_id == self.sent.commit.id
        if not follows or game.commit.version > self.latest.commit.version:
            # Tokens die only when the players change, and a past version says nothing of today's.
            if game.state.players is not self.latest.state.players and self.caller.is_dead_in(game.state):
                return None
            self.latest = game
        self.sent = game
        return update(game, self.viewer, self.context.renditions) if follows else snapshot(game, self.viewer)

    @property
    def _has_ended(self) -> bool:
        return self.sent.state.is_over and self.sent.version >= self.latest.version


def _message(event: bytes, game: Game, data: Snapshot | Update) -> bytes:
    return b"event: %b\nid: %b\ndata: %b\n\n" % (event, message_id(game).encode(), encode_json(data))
