"""What the clients were told and what the faults did, written down for the audit."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Mark(NamedTuple):
    """One version of one game. The time tells it from another that gets its number after a failover."""

    game: str
    version: int
    at: datetime


def mark_of(view):
    return Mark(view["id"], view["version"], datetime.fromisoformat(view["updated_at"]))


class Write(NamedTuple):
    """An acknowledged command. Of a creation or a join, `command` holds only the type."""

    mark: Mark
    command: dict


class Sighting(NamedTuple):
    mark: Mark
    received: float


class Oddity(NamedTuple):
    """An answer that is wrong unless a failover lost the version that it `rests_on`."""

    what: str
    rests_on: Mark | None


class Span(NamedTuple):
    service: int
    start: float
    end: float


@dataclass
class Ledger:
    """Many threads append to it. Times are time.monotonic()."""

    statuses: list[int] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    oddities: list[Oddity] = field(default_factory=list)
    broken_connections: list[Span] = field(default_factory=list)
    streams: list[list[tuple[str, Mark]]] = field(default_factory=list)
    feed: list[Mark] = field(default_factory=list)
    left_unfinished: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    downtimes: list[Span] = field(default_factory=list)
    # Each version that only a failed primary had, and when its replica took over.
    lost: dict[Mark, float] = field(default_factory=dict)
