"""What is checked before serving, so that a mistake gets one clear line."""

import os
import socket
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.auth.api_keys import ApiKeys
from service.settings import Settings

BACKLOG = 4096


class CannotStart(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host!r}: no such host; pass another --host.") from None
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise CannotStart(
            f"Cannot listen on {host}:{port}: {reason}; pass another --port or --host."
        ) from None


def connect(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, protocol=2, socket_connect_timeout=3, retry=Retry(NoBackoff(), 0))


def inspect_redis(url: str, cluster: bool) -> dict[str, Any]:
    """Redis's INFO, once it has loaded its data."""
    try:
        with connect(url) as client:
            info: dict[str, Any] = client.info()
            while info.get("loading"):
                time.sleep(0.05)
                info = client.info()
            has_no_slots = info.get("cluster_enabled") and not client.execute_command("CLUSTER", "SLOTS")
    except (ValueError, TypeError):
        raise CannotStart("--redis-url is not a valid Redis URL, such as redis://localhost:6379/0.") from None
    except (redis.RedisError, OSError) as error:
        if "not allowed in cluster mode" in str(error):
            raise CannotStart(
                f"Redis at {without_password(url)} is a cluster, which has only database 0; "
                "leave the number out, and pass --cluster."
            ) from None
        raise CannotStart(f"Cannot reach Redis at {without_password(url)}: {error}") from None
    if int(str(info["redis_version"]).split(".")[0]) < 7:
        raise CannotStart(f"Redis 7.0 or newer is needed, and this one is {info['redis_version']}.")
    if bool(info.get("cluster_enabled")) != cluster:
        advice = "is not a cluster; leave out --cluster" if cluster else "is a cluster; pass --cluster"
        raise CannotStart(f"Redis at {without_password(url)} {advice}.")
    if has_no_slots:
        raise CannotStart(
            f"The cluster at {without_password(url)} has no slots; run redis-cli --cluster create."
        )
    return info


def warnings(settings: Settings, info: dict[str, Any]) -> Iterator[str]:
    if str(info.get("maxmemory_policy")).startswith("allkeys"):
        yield f"Redis's maxmemory-policy is {info['maxmemory_policy']}, which deletes games; use noeviction."
    if not info.get("aof_enabled"):
        yield "Redis has appendonly off, so its restart will lose moves; turn it on."
    api_keys = ApiKeys(settings.api_keys)
    if not api_keys.are_required and not settings.on_loopback:
        yield "This service is open: anyone who reaches it may create games. Set NINETYNINE_API_KEYS."
    if api_keys.any_is_short:
        yield "An API key is shorter than 16 characters, and could be guessed."


def without_password(url: str) -> str:
    """A password may stand before the host or in the query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
