"""The cap on the streams and waits that one process holds open."""

from collections.abc import Iterator
from contextlib import contextmanager

from service.problems import Problem
from service.telemetry import metrics


class Places:
    def __init__(self, most: int) -> None:
        self._most = most
        self._taken = 0

    @contextmanager
    def taking_one(self) -> Iterator[None]:
        if self._taken >= self._most:
            detail = "This replica holds all the streams and waits that it may; try again shortly."
            raise Problem("rate_limited", detail, retry_after=5)
        self._taken += 1
        metrics.WAITING.inc()
        try:
            yield
        finally:
            self._taken -= 1
            metrics.WAITING.dec()
