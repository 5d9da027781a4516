"""Games of bots alone that never end, and a key that wants to be rid of them."""

import asyncio
from time import monotonic

from benchmarks.neighbours.caller import Caller
from benchmarks.neighbours.games import ENDLESS_BOTS
from benchmarks.neighbours.stage import LOAD_SECONDS, Abuse, Stage, at_most
from tests.support.service_process import Service
from tests.support.tenants import ACME, API_KEYS

_GAMES, _CREATORS, _CREATING_SECONDS = 2100, 100, 20


def endless_bots(stage: Stage, restart: bool = False) -> Abuse:
    async def create() -> None:
        with Caller(stage.rig.url, _CREATING_SECONDS) as caller:
            for _ in range(_GAMES // _CREATORS):
                stage.tally.note(await caller.ask("POST", "/v1/games", ACME, ENDLESS_BOTS))

    asyncio.run(at_most(_CREATING_SECONDS, (create() for _ in range(_CREATORS))))
    made = stage.tally.served
    stage.tally.expect(f"{made} of {_GAMES} games made", made + stage.tally.count(429) == _GAMES)
    if restart:
        stage.restart()
    return lambda: asyncio.sleep(LOAD_SECONDS)


def ending_bots(stage: Stage, elsewhere: bool = False) -> Abuse:
    """One game at a time, since a game with the service to itself is the hardest to get a write into."""
    url = stage.rig.url
    if elsewhere:
        folder = stage.rig.service.folder.with_name("replica")
        replica = Service(folder, redis_url=stage.rig.redis.url, api_keys=API_KEYS)
        url = stage.cleanup.enter_context(replica).url
        stage.cleanup.callback(replica.kill)

    async def end_one(method: str, suffix: str) -> float:
        with Caller(stage.rig.url) as creator, Caller(url, patience=2) as ender:
            created = stage.tally.note(await creator.ask("POST", "/v1/games", ACME, ENDLESS_BOTS))
            if not created.ok:
                return float("inf")
            await asyncio.sleep(0.2)
            path = f"/v1/games/{created.json()['game']['id']}{suffix}"
            answer = stage.tally.note(await ender.ask(method, path, ACME))
        return answer.seconds if answer.ok else float("inf")

    async def abuse() -> None:
        aborts, erasures, end = [], [], monotonic() + LOAD_SECONDS
        while monotonic() < end:
            aborts.append(await end_one("POST", "/abort"))
            erasures.append(await end_one("DELETE", ""))
        for name, times in ("aborts", aborts), ("erasures", erasures):
            quick = sum(seconds <= 1 for seconds in times)
            stage.tally.expect(f"{quick} of {len(times)} {name} done in 1 s", quick == len(times))

    return abuse
