"""Real Redis servers on loopback."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import docker
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.waiting import eventually

DATABASES = 256


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


class PrivateRedis:
    """A redis-server that a test may kill and start again, on the same port and files."""

    def __init__(self, folder, *options):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.options, self.port = folder, options, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2, retry=Retry(NoBackoff(), 1))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        self.process = subprocess.Popen(
            [
                shutil.which("redis-server") or "valkey-server",
                *("--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--logfile", "redis.log"),
                *("--appendonly", "yes", "--appendfsync", "always", *self.options),
            ],
            cwd=self.folder,
        )
        eventually(self._answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def any_redis(folder):
    """The URL of a Redis with many databases: a container where Docker answers, or else a process."""
    if not _docker_answers():
        with PrivateRedis(folder, "--databases", str(DATABASES), "--appendfsync", "no") as server:
            yield server.url
        return
    from testcontainers.community.redis import RedisContainer

    with RedisContainer("redis:8").with_command(f"redis-server --databases {DATABASES}") as container:
        yield f"redis://{container.get_container_host_ip()}:{container.get_exposed_port(6379)}"


@contextmanager
def redis_cluster(folder, replicas=0):
    """Three primaries, then `replicas` replicas, the first of them for the first primary."""
    with ExitStack() as stack:
        nodes, bus_ports = [], []
        for number in range(3 + replicas):
            bus_ports.append(free_port())
            options = "--cluster-enabled", "yes", "--cluster-port", str(bus_ports[-1])
            options += "--cluster-node-timeout", "2000", "--repl-diskless-sync-delay", "0"
            nodes.append(stack.enter_context(PrivateRedis(folder / str(number), *options)))
        for number, (first, last) in enumerate([(0, 5460), (5461, 10922), (10923, 16383)]):
            nodes[number].client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            nodes[number].client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for node, bus_port in zip(nodes, bus_ports, strict=True):
            for other in nodes:
                if other is not node:
                    other.client.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, bus_port)
        eventually(lambda: all(_has_formed(node, len(nodes)) for node in nodes), 30)
        for primary, replica in zip(nodes, nodes[3:], strict=False):
            replica.client.execute_command("CLUSTER", "REPLICATE", node_id(primary))
            eventually(lambda r=replica: r.client.info("replication")["master_link_status"] == "up", 30)
        yield nodes


def node_id(node):
    return node.client.execute_command("CLUSTER", "MYID").decode()


def _has_formed(node, size):
    info = node.client.execute_command("CLUSTER", "INFO").decode()
    return "cluster_state:ok" in info and f"cluster_known_nodes:{size}\r" in info


def _docker_answers():
    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, OSError):
        return False
