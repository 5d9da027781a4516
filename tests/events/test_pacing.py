import asyncio

import pytest

from events.pacing import Pacer

pytestmark = pytest.mark.anyio


async def test_tenants_are_let_through_in_rotation():
    pacer, order = Pacer(share=1), []

    async def step(tenant):
        await pacer.step(tenant)
        order.append(tenant)

    await asyncio.gather(*map(step, ["greedy"] * 100 + ["modest"] * 2))
    assert order[:4] == ["greedy", "modest"] * 2 and len(order) == 102


async def test_slow_steps_are_taken_one_in_each_pass_of_the_event_loop(monkeypatch):
    now, passes, taken_in = 0.0, 0, []
    monkeypatch.setattr("events.pacing.perf_counter", lambda: now)
    pacer = Pacer(share=0.25)

    async def step():
        nonlocal now
        await pacer.step("acme")
        now += 0.002
        taken_in.append(passes)

    steps = asyncio.gather(*(step() for _ in range(50)))
    while not steps.done():
        passes += 1
        await asyncio.sleep(0)
    assert len(set(taken_in)) == 50


async def test_a_busy_loop_still_gives_the_steps_their_share(monkeypatch):
    now, passes = 0.0, 0
    monkeypatch.setattr("events.pacing.perf_counter", lambda: now)
    pacer = Pacer(share=1)

    async def step():
        nonlocal now
        await pacer.step("acme")
        now += 0.001

    steps = asyncio.gather(*(step() for _ in range(200)))
    while not steps.done():
        passes, now = passes + 1, now + 0.020
        await asyncio.sleep(0)
    assert 10 <= passes <= 25


async def test_a_step_that_is_given_up_holds_nobody_back():
    pacer = Pacer(share=1)
    abandoned, wanted = pacer.step("acme"), pacer.step("acme")
    abandoned.cancel()
    await wanted
    assert pacer.backlog("acme") == 0
