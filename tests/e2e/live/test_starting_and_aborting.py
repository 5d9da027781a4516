from datetime import timedelta

import pytest

from tests.e2e.live.observing import RESIGN, SAY, at_once, new_key
from tests.e2e.live.planting import ADA, GRACE, plant
from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME
from tests.support.waiting import eventually


def test_the_host_starts_early_once_there_are_enough_players(service, replica):
    game, key = service.create(rules="italian", players=people(2)), new_key()
    path = f"{game.path}/start"
    assert refusal(service.post(path, None, game.host, key=key)) == (409, "too_few_players")
    game.join("Third")

    started = ok(replica.post(path, None, game.host, key=key))
    assert (started["status"], len(started["players"]), started["you"]) == ("active", 3, None)
    assert refusal(service.post(path, None, game.host)) == (409, "game_not_waiting")
    assert refusal(service.post(f"{game.path}/players", {"name": "Late"}, game.invite)) == (409, "game_full")
    game.step()
    assert ok(service.post(path, None, game.host, key=key)) == started


@pytest.mark.parametrize("action", ["start", "abort"])
def test_only_the_host_may(service, action):
    game = service.create(players=people(2), max_players=3)
    path = f"{game.path}/{action}"
    assert refusal(service.post(path)) == (401, "unauthorized")
    for token in (game.invite, game.tokens[0]):
        assert refusal(service.post(path, None, token)) == (403, "forbidden")
    assert refusal(service.post(path, {"force": True}, game.host)) == (422, "invalid_request")
    assert game.view()["version"] == 1


@pytest.mark.parametrize(("action", "code"), [("start", "game_not_waiting"), ("abort", "game_not_active")])
def test_of_racing_calls_one_succeeds(service, replica, action, code):
    game = service.create(players=people(2), max_players=3)
    answers = at_once(6, lambda n: (service, replica)[n % 2].post(f"{game.path}/{action}", None, game.host))
    assert [refusal(answer) for answer in answers if answer.status_code != 200] == [(409, code)] * 5
    assert game.view()["version"] == 2


def test_an_aborted_game_takes_no_players_and_a_retry_gets_the_first_answer(service, replica):
    game, key = service.create(players=people(1)), new_key()
    aborted = ok(service.post(f"{game.path}/abort", None, game.host, key=key))
    assert (aborted["status"], aborted["winner"]) == ("aborted", None)
    assert ok(replica.post(f"{game.path}/abort", None, game.host, key=key)) == aborted
    late = replica.post(f"{game.path}/players", {"name": "Late"}, game.invite)
    assert refusal(late) == (409, "game_not_waiting")
    assert refusal(game.move(0, RESIGN)) == (409, "game_not_active")
    assert ok(game.move(0, SAY))["events"] == [{"type": "player_said", "seat": 0, "text": "hello"}]


@pytest.mark.parametrize(
    ("minutes", "turn_seconds", "status"), [(0, None, 403), (9, None, 403), (11, None, 200), (11, 3600, 403)]
)
def test_the_host_aborts_play_only_once_a_turn_with_no_clock_has_stalled(
    service, minutes, turn_seconds, status
):
    game = plant(service, [ADA, GRACE], timedelta(minutes=minutes), turn_seconds=turn_seconds)
    ok(game.move(0, SAY))
    assert service.post(f"{game.path}/abort", None, game.host).status_code == status


def test_the_key_aborts_at_any_time(pair):
    game = pair.first.create(ACME, players=people(2), turn_seconds=600)
    aborted = ok(pair.second.post(f"{game.path}/abort", None, ACME))
    assert (aborted["status"], aborted["turn"]) == ("aborted", None)


@pytest.mark.parametrize("players", [[ADA], [ADA, GRACE]], ids=["waiting", "active"])
@pytest.mark.usefixtures("replica")
def test_a_game_idle_for_thirty_days_is_abandoned(service, players):
    spared = plant(service, players, timedelta(days=29, hours=23), visibility="public", partition=3)
    idle = plant(service, players, timedelta(days=30), visibility="public", partition=3)

    [version] = eventually(lambda: idle.events(after=1))
    assert version["events"] == [{"type": "game_aborted", "reason": "abandoned"}]
    aborted = [row["id"] for row in service.pages("/v1/games", status="aborted")]
    assert idle.id in aborted and spared.id not in aborted
    assert spared.view()["version"] == 1
