"""The service under test: one worker with an API key, its logs on, and a Redis that syncs every write."""

import resource
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.redis_servers import PrivateRedis
from tests.support.service_process import NINETYNINE, Service
from tests.support.tenants import API_KEYS


@dataclass
class Rig:
    service: Service
    redis: PrivateRedis

    @property
    def url(self) -> str:
        return self.service.url

    def cpu_seconds(self) -> float:
        """Of the service and Redis together, with the children that Redis forks to rewrite its file."""
        return sum(sum(psutil.Process(p.process.pid).cpu_times()[:4]) for p in (self.service, self.redis))

    def resident_bytes(self) -> int:
        return psutil.Process(self.service.process.pid).memory_info().rss


@contextmanager
def new_rig(program: Path = NINETYNINE, **settings: object) -> Iterator[Rig]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(Path(folder, "redis")) as redis,
        Service(
            Path(folder, "service"), program=program, redis_url=redis.url, api_keys=API_KEYS, **settings
        ) as service,
    ):
        yield Rig(service, redis)


def allow_most_files() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def report(measure: str, figure: str, met: bool | None = None) -> None:
    verdict = "" if met is None else "  (target met)" if met else "  (TARGET MISSED)"
    print(f"{measure:<58}{figure}{verdict}", flush=True)
