import pytest

from tests.e2e.control.tables import ask, decline, finished, guest, outcome, rematch_of
from tests.e2e.live.observing import RESIGN, at_once, events_of, new_key
from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME


def test_a_final_is_final(service):
    game = finished(service, rematch=False)
    before = game.view()
    assert refusal(ask(game, 0)) == refusal(decline(game, 0)) == (403, "forbidden")
    assert game.view() == before and before["rematch"] is False
    assert finished(service).view()["rematch"] is True


def test_there_is_nothing_to_decline_during_play(service):
    assert refusal(decline(service.create(players=people(2)), 0)) == (409, "game_not_over")


def test_those_who_wait_are_told_and_it_starts_once_the_others_are_in(service, replica):
    game = finished(service, 3)
    rematch = rematch_of(game, 0)
    told = {"type": "rematch_declined", "id": 2, "name": "Player 2"}
    with rematch.stream(0) as messages:
        next(messages)
        ok(decline(game.on(replica), 1), 204)
        update = next(messages)["data"]
    assert (update["events"], update["game"]["declined"]) == ([told], [2])
    assert events_of("rematch_declined", game.events()) == [told]
    ok(ask(game, 2), 201)
    assert outcome(rematch) == ("active", ["Player 1", "Player 3"])
    assert refusal(ask(game, 1)) == (409, "game_full")


def test_declining_again_adds_no_version(service):
    game = finished(service, 3)
    rematch = rematch_of(game, 0)
    ok(decline(game, 1), 204)
    before = game.view(), rematch.view()
    ok(decline(game, 1, key=new_key()), 204)
    assert (game.view(), rematch.view()) == before


def test_too_few_call_it_off_and_it_can_be_offered_anew(service, replica):
    game = finished(service)
    first = rematch_of(game, 0)
    ok(decline(game, 1), 204)
    assert events_of("game_aborted", first.events()) == [{"type": "game_aborted", "reason": "declined"}]
    second = rematch_of(game.on(replica), 0)
    assert (game.view()["rematch_id"], game.view()["declined"]) == (second.id, [])
    ok(ask(game, 1), 201)
    assert outcome(second) == ("active", ["Player 1", "Player 2"])


def test_an_erased_rematch_can_be_declined_and_offered_anew(platform):
    game = finished(platform, 3, ACME)
    first = rematch_of(game, 0)
    ok(platform.delete(first.path, ACME), 204)
    ok(decline(game, 2), 204)
    assert outcome(rematch_of(game, 1)) == ("waiting", ["Player 2"])


@pytest.mark.parametrize(("others", "status"), [([], "aborted"), ([{"bot": "greedy"}], "active")])
def test_a_decline_before_the_offer_shows_in_its_answer_and_in_a_retrys(service, replica, others, status):
    game, key = service.create(players=people(2) + others, visibility="public"), new_key()
    for seat in 1, 0:
        if game.view()["status"] == "active":
            ok(game.move(seat, RESIGN))
    ok(decline(game, 1), 204)
    rematch = rematch_of(game, 0, key=key)
    assert rematch.created["game"]["status"] == status
    assert rematch_of(game.on(replica), 0, key=key).created == rematch.created
    assert rematch.id in [row["id"] for row in ok(service.get("/v1/games", status=status))["items"]]


def test_a_player_may_change_their_mind_either_way(service):
    game = finished(service, 4)
    ok(decline(game, 1), 204)
    rematch = rematch_of(game, 0)
    seated = rematch_of(game, 1, key=(key := new_key()))
    assert game.view()["declined"] == rematch.view()["declined"] == []
    assert len(events_of("rematch_reconsidered", game.events())) == 1

    ok(decline(game, 1), 204)
    assert refusal(service.get(rematch.path, seated.tokens[0])) == (401, "unauthorized")
    assert rematch_of(game, 1, key=key).created == seated.created
    assert game.view()["declined"] == rematch.view()["declined"] == [2]


def test_a_late_retry_of_a_decline_does_not_undo_a_change_of_mind(service):
    game, key = finished(service, 3), new_key()
    rematch = rematch_of(game, 0)
    ok(decline(game, 1, key=key), 204)
    ok(ask(game, 1), 201)
    ok(decline(game, 1, key=key), 204)
    assert outcome(rematch) == ("waiting", ["Player 1", "Player 2"]) and game.view()["declined"] == []


def test_a_late_retry_of_an_offer_takes_no_seat_in_a_later_one(service, replica):
    game, key = finished(service), new_key()
    first = rematch_of(game, 0, key=key)
    ok(decline(game, 1), 204)
    second = rematch_of(game, 1)
    assert rematch_of(game.on(replica), 0, key=key).created == first.created
    assert outcome(second) == ("waiting", ["Player 2"])


def test_the_key_of_an_offer_does_not_pass_for_a_declines(service):
    game, key = finished(service, 3), new_key()
    ok(ask(game, 0, key=key), 201)
    assert refusal(decline(game, 0, key=key)) == (422, "idempotency_key_reused")


def test_a_player_of_a_rematch_that_has_started_cannot_decline_it(service):
    game = finished(service)
    rematch, _ = rematch_of(game, 0), rematch_of(game, 1)
    assert refusal(decline(game, 0)) == (409, "game_not_waiting")
    ok(rematch.move(0, RESIGN))
    assert refusal(decline(game, 0)) == (409, "game_not_waiting")
    assert game.view()["declined"] == []


def test_a_login_that_sat_down_as_a_newcomer_takes_no_second_seat(service):
    ada = guest(service, "Ada")
    game = finished(service, 3, ada, players=[{"me": True}, *people(2)])
    game.tokens[0] = ada
    rematch = rematch_of(game, 0)
    ok(service.delete(f"{rematch.path}/players/1", ada), 204)
    joined = ok(service.post(f"{rematch.path}/players", {}, ada), 201)
    assert ok(ask(game, 0), 201)["id"] == joined["id"]
    assert outcome(rematch) == ("waiting", ["Ada"])


def test_whatever_the_order_on_two_replicas_nobody_waits_for_a_decliner(service, replica):
    for _ in range(10):
        game = finished(service, 4)
        copies = game, game.on(replica)
        answers = at_once(4, lambda n, copies=copies: (ask, decline)[n // 2](copies[n % 2], n))
        assert [answer.status_code for answer in answers] == [201, 201, 204, 204]
        view = ok(service.get(f"/v1/games/{game.view()['rematch_id']}"))
        assert (view["status"], len(view["players"]), game.view()["declined"]) == ("active", 2, [3, 4])


def test_simultaneous_renewals_make_one_game(service, replica):
    game = finished(service, 4)
    first, copies = rematch_of(game, 0), (game, game.on(replica))
    ok(service.post(f"{first.path}/abort", None, first.host))
    renewed = at_once(8, lambda n: rematch_of(copies[n // 4], n % 4))
    assert len({each.id for each in renewed}) == 1 and renewed[0].view()["status"] == "active"
    assert len(events_of("rematch_offered", game.events())) == 2
