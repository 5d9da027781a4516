import json
import re
import subprocess
import sys
from pathlib import Path

from tests.support.redis_servers import free_port
from tests.support.service_process import environment

DOCKERFILE = Path(__file__).parents[3] / "Dockerfile"


def test_the_images_health_check_goes_past_any_proxy(start_service, private_redis):
    service = start_service(redis_url=private_redis.url)
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", DOCKERFILE.read_text())[1])
    variables = environment(host="0.0.0.0", port=service.settings["port"])
    variables |= {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": "", "NO_PROXY": ""}

    def check():
        return subprocess.run([sys.executable, *arguments], env=variables).returncode

    assert check() == 0
    private_redis.kill()
    assert check() == 1
