"""boardgame.io under its own driver, which is in peer/bench.js."""

import asyncio
import json
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.load import SETTLE_SECONDS, TABLES, WARM_UP_SECONDS, Load, Window

_PEER = Path(__file__).parent / "peer"
_LONGEST_REPORT = 2**24


def install_peer() -> None:
    if not (_PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=_PEER, check=True)


@asynccontextmanager
async def peer_playing() -> AsyncIterator[Load]:
    command = "node", "bench.js", str(TABLES), str(SETTLE_SECONDS)
    driver = await asyncio.create_subprocess_exec(
        *command, cwd=_PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, limit=_LONGEST_REPORT
    )
    orders, reports = driver.stdin, driver.stdout
    assert orders and reports

    async def load(seconds: float) -> Window:
        orders.write(b"%f\n" % seconds)
        return Window(**json.loads(await reports.readline()))

    try:
        await load(WARM_UP_SECONDS)
        yield load
    finally:
        orders.close()
        await driver.wait()
