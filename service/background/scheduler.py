"""Bots' moves, timeouts and abandoned games, as ordinary commands."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import partial

from domain.deciding.due import due_at, due_command
from domain.game.commands import Sender
from events.log.commit import Game
from events.log.errors import NoSuchGame
from events.projections.due import claim, postpone
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.store import Store
from service.application.execute import Submission, execute
from service.background.repeating import cancel, repeat
from service.telemetry import metrics
from service.telemetry.logs import log_fault

_POLL_SECONDS = 0.2
# Work that falls due this soon after a write is timed here, which is finer than the poll.
_TIMED_WITHIN_SECONDS = 2.0
# The writer gets to such work first. Without this, every process would join in each bot's every move.
_LEFT_TO_THE_WRITER = timedelta(milliseconds=150)
_CLAIMED_FOR = timedelta(milliseconds=700)
_PUT_OFF_FOR = timedelta(seconds=30)
_CLAIM_SIZE = 50
_MOST_AT_ONCE = 2000
_NOTHING_DUE = Submission(None, Sender("clock"))


class Scheduler:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._working: dict[str, asyncio.Task[None]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}

    async def run(self) -> None:
        self._store.journal.observers.append(self._notice)
        try:
            # Apart, so that a cluster node that is down holds up only its own partitions.
            await asyncio.gather(*(repeat(partial(self._claim, p), _POLL_SECONDS) for p in keys.PARTITIONS))
        finally:
            self._store.journal.observers.remove(self._notice)
            for timer in self._timers.values():
                timer.cancel()
            await cancel(list(self._working.values()))

    async def _claim(self, partition: int) -> None:
        while len(self._working) < _MOST_AT_ONCE:
            due_by = self._store.clock.now() - _LEFT_TO_THE_WRITER
            claimed = await claim(
                self._store.link, keys.due(partition), due_by, due_by + _CLAIMED_FOR, _CLAIM_SIZE
            )
            for game_id in claimed:
                self._begin(game_id)
            if len(claimed) < _CLAIM_SIZE:
                return

    def _notice(self, game_id: str, game: Game | None) -> None:
        if timer := self._timers.pop(game_id, None):
            timer.cancel()
        if game and game_id not in self._working and (due := due_at(game.state)):
            seconds = (due - self._store.clock.now()).total_seconds()
            if seconds < _TIMED_WITHIN_SECONDS:
                self._timers[game_id] = asyncio.get_running_loop().call_later(
                    max(seconds, 0), self._begin, game_id
                )

    def _begin(self, game_id: str) -> None:
        self._notice(game_id, None)
        if game_id not in self._working:
            self._working[game_id] = asyncio.create_task(self._work(game_id))

    async def _work(self, game_id: str) -> None:
        game = None
        try:
            # The entry in the due index outlives an outage, so the work is simply claimed again.
            with suppress(StoreUnavailable):
                game = await self._do_or_put_off(game_id)
        finally:
            del self._working[game_id]
        # A person's move may have come in meanwhile, unnoticed because this game was being worked on.
        self._notice(game_id, game and self._store.journal.recall(game_id))

    async def _do_or_put_off(self, game_id: str) -> Game | None:
        queue = keys.due(keys.partition_of(game_id))
        try:
            game = await execute(self._store, game_id, self._submission_for)
            while (due := due_at(game.state)) and due <= self._store.clock.now():
                game = await execute(self._store, game_id, self._submission_for)
        except NoSuchGame:
            await self._store.mender.mend(game_id, [(queue, game_id)])
        except StoreUnavailable:
            raise
        except Exception as error:
            log_fault("due work failed", error, game=game_id)
            metrics.DUE_FAILURES.inc()
            # The fault may lie in a cached version that the game has since left behind.
            self._store.journal.forget(game_id)
            await postpone(self._store.link, queue, game_id, self._store.clock.now() + _PUT_OFF_FOR)
        else:
            return game
        return None

    def _submission_for(self, game: Game) -> Submission:
        due = due_command(game.state, self._store.clock.now())
        return Submission(*due) if due else _NOTHING_DUE
