from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.archives import Archive, archive_now
from tests.support.direct_store import with_store
from tests.support.gate import Gate
from tests.support.service_process import Service
from tests.support.waiting import eventually

TENANTS = [f"tenant{number}" for number in range(60)]


@dataclass
class Site:
    """`settings` are for another replica."""

    service: Service
    archive: Archive
    settings: dict
    gate: Gate | None

    def move(self, *games):
        async def move_each(store):
            return [await archive_now(store, game.id) for game in games]

        assert all(with_store(self.service, move_each))

    def wait_until_swept(self, *games):
        for game in games:
            self.archive.make_litter_due(game.id)
        eventually(lambda: not any(self.archive.litter_of(g.id) or self.archive.names(g.id) for g in games))

    @contextmanager
    def unreachable(self):
        if self.gate:
            self.gate.is_shut = True
            try:
                yield
            finally:
                self.gate.is_shut = False
            return
        folder = Path(urlsplit(self.archive.url).path)
        away = folder.rename(folder.with_name("away"))
        try:
            yield
        finally:
            away.rename(folder)
