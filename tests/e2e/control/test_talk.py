from datetime import timedelta

import pytest

from domain.game.commands import Abort, Sender
from tests.e2e.control.tables import finished
from tests.e2e.live.observing import SAY, events_of
from tests.e2e.live.planting import ADA, GRACE, plant
from tests.support.api import ok, people, refusal

SAID = {"type": "player_said", "seat": 0, "text": "hello"}


def test_the_lobby_hears_a_remark(service, replica):
    game = service.create(players=people(1))
    with game.on(replica).stream() as messages:
        next(messages)
        assert ok(game.move(0, SAY))["game"]["status"] == "waiting"
        assert next(messages)["data"]["events"] == [SAID]


def test_talk_after_the_end_is_in_the_events_and_not_in_the_record(service):
    game = finished(service)
    record = service.get(f"{game.path}/record").content
    assert ok(game.move(0, SAY))["game"]["status"] == "finished"
    assert events_of("player_said", game.events()) == [SAID]
    assert service.get(f"{game.path}/record").content == record


@pytest.mark.parametrize("minutes", [59, 61])
def test_talk_stops_an_hour_after_the_end(service, minutes):
    game = plant(service, [ADA, GRACE], timedelta(minutes=minutes), then=[(Abort(), Sender("key"))])
    if minutes < 60:
        ok(game.move(0, SAY))
    else:
        assert refusal(game.move(0, SAY)) == (409, "game_not_active")
