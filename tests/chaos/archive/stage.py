"""A service that archives each game as it ends, another for the clients, and gates before Redis and S3."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.support.archives import Archive
from tests.support.deployment import Deployment
from tests.support.gate import Gate
from tests.support.redis_servers import PrivateRedis, free_port, redis_cluster
from tests.support.s3_server import S3Server
from tests.support.service_process import Service
from tests.support.tenants import API_KEYS


class GatedRedis(PrivateRedis):
    """A cluster names the gate as the node's address."""

    def __enter__(self):
        self.proxy = Gate(self.port)
        self.options += "--cluster-announce-port", str(self.proxy.port)
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        self.proxy.close()


class Stage(NamedTuple):
    redis: Deployment
    s3: S3Server
    archive: Archive
    archiver: Service
    front: Service


@contextmanager
def staged(folder, cluster):
    with ExitStack() as stack:
        s3 = stack.enter_context(S3Server(folder / "s3"))
        if cluster:
            redis = Deployment(stack.enter_context(redis_cluster(folder / "redis", server=GatedRedis)))
        else:
            redis = Deployment([stack.enter_context(GatedRedis(folder / "redis"))])
        archive = Archive(s3, redis)
        settings = {"redis_url": redis.url, "cluster": cluster, "archive_url": archive.url}
        settings |= {"api_keys": API_KEYS, "log_level": "warning"}
        archiver = Service(folder / "archiver", port=free_port(), archive_after_seconds=0, **settings)
        front = Service(folder / "front", **settings)
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, (archiver, front)))
        yield Stage(redis, s3, archive, archiver, front)
