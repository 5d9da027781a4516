"""Ratings that would take many games to earn."""

import msgspec

from domain.ratings.skill import Skill
from events.ratings.tables import Tables
from tests.support.direct_store import with_store


def give_ratings(service, tenant, preset, ratings):
    """By person. Only the queue and a profile see them, since no game is behind them."""

    async def write(store):
        for person, rating in ratings.items():
            skill = Skill(mu=3 + (rating - 1000) / 40, sigma=1, games=1)
            await store.link.call("HSET", Tables(tenant).skills(preset), person, msgspec.json.encode(skill))

    with_store(service, write)
