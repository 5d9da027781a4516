"""What a process shares between its requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from events.store import Store
from service.auth.api_keys import ApiKeys
from service.live.renditions import Renditions
from service.problems import Problem
from service.settings import Settings
from service.telemetry import metrics
from service.webhooks.url_guard import UrlGuard


@dataclass
class Context:
    settings: Settings
    api_keys: ApiKeys
    store: Store
    url_guard: UrlGuard
    renditions: Renditions = field(default_factory=Renditions)
    held_open: int = 0

    @contextmanager
    def holding_open(self) -> Iterator[None]:
        """Counts a stream or a wait against this process's cap."""
        if self.held_open >= self.settings.max_streams:
            detail = "This replica holds all the streams and waits that it may; try again shortly."
            raise Problem("rate_limited", detail, headers={"Retry-After": "5"})
        self.held_open += 1
        metrics.WAITING.inc()
        try:
            yield
        finally:
            self.held_open -= 1
            metrics.WAITING.dec()
