"""A real S3 server on loopback: MinIO, or else moto's. `scripts/provide s3-server` gets one."""

import os
import secrets
import shutil
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.gate import Gate
from tests.support.redis_servers import free_port
from tests.support.waiting import eventually

_PROJECT = Path(__file__).parents[2]
_MINIO = shutil.which("minio") or shutil.which("minio", path=_PROJECT / ".tools/bin")
_MOTO = _PROJECT / ".moto/bin/moto_server"
_BUCKET = "games"


class S3Server:
    """While it is open, the AWS_ variables of this process and its children lead here, through `gate`.

    Without them the library would ask a cloud's metadata address for credentials, and then the real S3.
    """

    def __init__(self, folder):
        (folder / "data" / _BUCKET).mkdir(parents=True)
        self.folder, self.port, self.secret = folder, free_port(), secrets.token_hex(16)

    def __enter__(self):
        with ExitStack() as stack:
            self.gate = Gate(self.port)
            stack.callback(self.gate.close)
            self.endpoint = f"http://127.0.0.1:{self.gate.port}"
            self._lead_here(stack.enter_context(pytest.MonkeyPatch.context()))
            self._launch()
            stack.callback(self._end)
            eventually(self._answers, 60)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def new_url(self):
        """Of an empty archive."""
        return f"s3://{_BUCKET}/{secrets.token_hex(4)}"

    def kill(self):
        """moto keeps its objects in memory, so it is only cut off."""
        self.gate.is_shut = True
        if _MINIO:
            self._end()

    def start(self):
        if _MINIO:
            self._launch()
            eventually(self._answers, 60)
        self.gate.is_shut = False

    def _lead_here(self, patch):
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        patch.setenv("AWS_ENDPOINT_URL", self.endpoint)
        patch.setenv("AWS_REGION", "us-east-1")
        patch.setenv("AWS_ACCESS_KEY_ID", "ninetynine")
        patch.setenv("AWS_SECRET_ACCESS_KEY", self.secret)
        for name in ("NO_PROXY", "no_proxy"):
            patch.setenv(name, "127.0.0.1", prepend=",")

    def _launch(self):
        variables = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        command = [_MOTO, "--host", "127.0.0.1", "--port", str(self.port)]
        if _MINIO:
            command = [_MINIO, "server", "--quiet", "--address", f"127.0.0.1:{self.port}"]
            command += "--certs-dir", "certs", "data"
            variables |= {"MINIO_ROOT_USER": "ninetynine", "MINIO_ROOT_PASSWORD": self.secret}
            variables |= dict.fromkeys(("MINIO_UPDATE", "MINIO_CALLHOME_ENABLE", "MINIO_BROWSER"), "off")
        with (self.folder / "log.txt").open("a") as log:
            self._process = subprocess.Popen(command, cwd=self.folder, env=variables, stdout=log, stderr=log)

    def _end(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        """moto's answer also makes the bucket, which for MinIO is a folder."""
        assert self._process.poll() is None, (self.folder / "log.txt").read_text()
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request(*(("GET", "/minio/health/cluster") if _MINIO else ("PUT", f"/{_BUCKET}")))
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()
