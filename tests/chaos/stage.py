"""Two service processes on one Redis, or on three primaries and a replica."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.support.deployment import Deployment, deployed
from tests.support.redis_servers import free_port
from tests.support.service_process import Service
from tests.support.tenants import API_KEYS


class Stage(NamedTuple):
    redis: Deployment
    services: list[Service]


@contextmanager
def staged(folder, cluster):
    with ExitStack() as stack:
        redis = stack.enter_context(deployed(folder / "redis", cluster, replicas=1))
        settings = {"redis_url": redis.url, "cluster": cluster, "api_keys": API_KEYS}
        settings |= {"ping_seconds": 2, "log_level": "warning"}
        services = [Service(folder / name, port=free_port(), **settings) for name in ("a", "b")]
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, services))
        yield Stage(redis, services)
