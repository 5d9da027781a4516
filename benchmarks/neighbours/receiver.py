"""A webhook receiver that says for ever that it is about to answer."""

import asyncio
from contextlib import suppress

from benchmarks.neighbours.caller import Caller
from benchmarks.neighbours.games import ENDLESS_PEOPLE
from benchmarks.neighbours.stage import LOAD_SECONDS, Abuse, Stage
from tests.support.tenants import ACME

_PROCESSING = b"HTTP/1.1 102 Processing\r\n\r\n" * 2000


def endless_102(stage: Stage) -> Abuse:
    stage.rig.service.settings["webhook_allow_private"] = "true"
    stage.restart()
    posts = cut_off = 0

    async def stall(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        nonlocal posts, cut_off
        await reader.readuntil(b"\r\n\r\n")
        posts += 1
        with suppress(asyncio.CancelledError):
            with suppress(OSError):
                while True:
                    writer.write(_PROCESSING)
                    await writer.drain()
                    await asyncio.sleep(0)
            cut_off += 1
        writer.transport.abort()

    async def abuse() -> None:
        server = await asyncio.start_server(stall, "127.0.0.1", 0)
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        with Caller(stage.rig.url) as caller:
            assert (await caller.ask("POST", "/v1/webhooks", ACME, {"url": url})).ok
            stage.tally.note(await caller.ask("POST", "/v1/games", ACME, ENDLESS_PEOPLE))
        await asyncio.sleep(LOAD_SECONDS)
        server.close()
        # The load is shorter than a post's ten seconds, so only a bound on bytes can have ended one.
        stage.tally.expect(f"{cut_off} of {posts} posts cut off", cut_off > 0)

    return abuse
