"""What only a cluster does."""

import asyncio
import os
import signal
from contextlib import suppress

import pytest

from domain.game.commands import Abort
from events.redis import keys
from events.redis.link import StoreUnavailable
from tests.events.games import after, appended, created, feed_of, stored_commits
from tests.support.deployment import Deployment, ProxiedRedis, deployed, slot_of
from tests.support.redis_servers import free_port, introduce


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    """Three primaries, and a fourth that has just been added and holds no slot."""
    folder = tmp_path_factory.mktemp("growing")
    options = "--cluster-enabled", "yes", "--cluster-port", str(free_port()), "--cluster-node-timeout", "2000"
    with ProxiedRedis(folder / "new", *options) as newcomer, deployed(folder, cluster=True) as cluster:
        introduce([newcomer, *cluster.nodes])
        yield Deployment([newcomer, *cluster.nodes])


def test_the_partitions_slots_are_evenly_spaced():
    assert list(map(slot_of, keys.PARTITIONS)) == list(range(512, 16384, 1024))


@pytest.mark.anyio
async def test_a_game_is_followed_to_a_node_that_had_no_slot(store, tenant, deployment):
    newcomer = deployment.nodes[0]
    game = await created(store, tenant, partition=1)
    asked = deployment.errors("ASK")
    with deployment.moving(1, newcomer) as move:
        move(keys.game(game.id), keys.due(1), keys.tenant_log(1, tenant))
        assert await store.journal.load(game.id) == game
        game = await appended(store, game)
    assert deployment.errors("ASK") > asked
    game = await appended(store, game, Abort())
    assert newcomer.client.xlen(keys.game(game.id)) == 3


@pytest.mark.anyio
async def test_a_write_to_a_half_moved_slot_is_refused_whole(store, tenant, deployment):
    game = await created(store, tenant, partition=8)
    with deployment.moving(8, deployment.nodes[3]) as move:
        move(keys.game(game.id))
        with pytest.raises(StoreUnavailable):
            await store.journal.append(game, after(game))
        assert await stored_commits(store, game.id) == [game.commit]
    await appended(store, game)
    assert await feed_of(store, tenant) == [(game.id, 1), (game.id, 2)]


@pytest.mark.anyio
async def test_a_frozen_node_holds_up_only_its_own_partitions(store, tenant, deployment):
    stuck, healthy = await created(store, tenant, partition=6), await created(store, tenant, partition=15)
    frozen = deployment.owner(6).process.pid
    os.kill(frozen, signal.SIGSTOP)
    try:
        reads = [asyncio.create_task(stored_commits(store, stuck.id)) for _ in range(200)]
        await asyncio.sleep(0)
        await appended(store, healthy)
        assert not any(read.done() for read in reads)
    finally:
        os.kill(frozen, signal.SIGCONT)
        for read in reads:
            with suppress(StoreUnavailable):
                await read
