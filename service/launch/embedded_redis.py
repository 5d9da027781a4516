"""A private Redis on a Unix socket, which writes every command to disk before it answers."""

import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

import redis
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from service.launch.preflight import CannotStart, connect
from service.settings import Settings
from service.telemetry.logs import log

# Some systems allow a socket's path no more than 104 bytes.
_LONGEST_SOCKET_PATH = 100
_STOP_SECONDS = 30


def data_dir_of(settings: Settings) -> Path:
    return Path(settings.data_dir or user_data_path("ninetynine")).expanduser().resolve()


def running_url(data_dir: Path) -> str | None:
    """The URL of the Redis that a running service keeps for this folder, if there is one."""
    server = _Server("", data_dir)
    return server.url if server._answers() else None


@contextmanager
def embedded_redis(data_dir: Path) -> Iterator[str]:
    """Yields the URL. The server is started again if it dies, and stopped at the end."""
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise CannotStart(
            "No redis-server is on PATH. Install it (apt-get install redis-server, or brew install redis), "
            "or pass --redis-url."
        )
    with _owning(data_dir):
        server = _Server(program, data_dir)
        try:
            server.stop_leftover()
            server.start()
            threading.Thread(target=server.keep_alive, daemon=True).start()
            yield server.url
        finally:
            server.stop()


@contextmanager
def _owning(data_dir: Path) -> Iterator[None]:
    lock = FileLock(data_dir / "lock")
    try:
        # The data holds every hand and the secret of every token.
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=1)
    except Timeout:
        raise CannotStart(f"Another ninetynine is using {data_dir}; pass another --data-dir.") from None
    except OSError as error:
        raise CannotStart(f"Cannot keep data in {data_dir}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


class _Server:
    def __init__(self, program: str, data_dir: Path) -> None:
        self._program = program
        self._data_dir = data_dir
        self._socket = _socket_path(data_dir)
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self.url = f"unix://{quote(str(self._socket))}"

    def stop_leftover(self) -> None:
        """A crash of the service leaves its Redis running, and two must never share the files."""
        deadline = time.monotonic() + _STOP_SECONDS
        while self._answers():
            if time.monotonic() > deadline:
                raise CannotStart(f"An earlier Redis still listens on {self._socket}; stop it first.")
            with suppress(redis.RedisError), connect(self.url) as client:
                client.shutdown()
            time.sleep(0.05)

    def start(self) -> None:
        self._spawn()
        assert self._process is not None
        while not self._answers():
            if self._process.poll() is not None:
                raise CannotStart(f"The embedded Redis did not start; see {self._data_dir / 'redis.log'}.")
            time.sleep(0.02)

    def keep_alive(self) -> None:
        while not self._stopping.wait(0.5):
            with self._starting:
                if not self._stopping.is_set() and self._process and self._process.poll() is not None:
                    log.error("the embedded Redis died, and is being started again")
                    self._spawn()

    def stop(self) -> None:
        with self._starting:
            self._stopping.set()
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()

    def _spawn(self) -> None:
        # Its own session keeps Ctrl-C from reaching Redis before the last requests are answered.
        with (self._data_dir / "redis.log").open("ab") as output:
            self._process = subprocess.Popen(
                [
                    *(self._program, "--port", "0", "--unixsocket", self._socket, "--unixsocketperm", "700"),
                    *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
                    *("--pidfile", self._data_dir / "redis.pid"),
                ],
                cwd=self._data_dir,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                umask=0o077,
            )

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0


def _socket_path(data_dir: Path) -> Path:
    beside_the_data = data_dir / "redis.sock"
    if len(bytes(beside_the_data)) <= _LONGEST_SOCKET_PATH:
        return beside_the_data
    folder = Path(tempfile.gettempdir()) / f"ninetynine-{sha256(bytes(data_dir)).hexdigest()[:16]}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise CannotStart(f"{folder} belongs to another user; pass a shorter --data-dir.")
    return folder / "redis.sock"
