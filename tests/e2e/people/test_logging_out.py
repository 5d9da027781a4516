import pytest

from tests.e2e.live.observing import PROMPTLY, SAY, new_key, outline
from tests.support.api import ok, refusal
from tests.support.logins import ME, guest, user
from tests.support.tenants import ACME, BETA

DEAD = (401, "unauthorized")


@pytest.fixture
def phone(service):
    return guest(service)


@pytest.fixture
def game(phone):
    """A private game, with its turn at the other seat."""
    return phone.create(players=[{"name": "Bob"}, ME], visibility="private")


def test_a_deleted_login_is_refused_at_once_on_another_replica(replica, phone, game):
    laptop, there = phone.another(), phone.on(replica)
    there.view(game)
    ok(laptop.delete(f"/v1/logins/{phone.id}"), 204)
    answers = there.get("/v1/me"), there.get(game.path), there.post(f"{game.path}/moves", SAY)
    assert set(map(refusal, answers)) == {DEAD}
    assert laptop.on(replica).view(game)["you"]["hand"]


def test_a_dead_login_cannot_tell_a_private_game_from_none(phone, game):
    phone.log_out()
    assert ok(phone.get(game.path), 401)["detail"] == ok(phone.get(f"/v1/games/{'0' * 26}"), 401)["detail"]


def test_its_streams_close_and_its_tickets_die_while_another_devices_go_on(replica, phone, game):
    laptop, path = phone.another(), f"{game.path}/stream"
    ticket = ok(phone.post(f"{game.path}/tickets"), 201)["ticket"]
    with (
        replica.stream(path, phone.token) as by_token,
        replica.stream(path, ticket=ticket) as by_ticket,
        replica.stream(path, laptop.token) as other,
    ):
        assert next(by_ticket)["data"]["game"] == next(by_token)["data"]["game"] == phone.view(game)
        phone.log_out()
        # A ping would come first if it took the heartbeat to close them.
        assert list(by_token) == list(by_ticket) == []
        laptop.resign(game)
        assert outline(other) == [("snapshot", 1), ("update", 2), ("end", None)]
    assert refusal(replica.get(path, ticket=ticket)) == DEAD


def test_a_ticket_is_no_login_and_a_logins_id_is_no_ticket(service, phone, game):
    ticket = ok(phone.post(f"{game.path}/tickets"), 201)["ticket"]
    assert refusal(service.get("/v1/me", ticket)) == DEAD
    for claim in (f"login.{phone.id}", phone.token):
        assert refusal(service.get(f"{game.path}/stream", ticket=claim)) == (404, "not_found")


@pytest.mark.parametrize("wanted", ["game", "list"])
def test_a_held_wait_gives_nothing_to_a_login_that_died_meanwhile(replica, phone, game, held, wanted):
    path, query = (game.path, {}) if wanted == "game" else ("/v1/me/games", {"my_turn": True})
    answer = held(replica, lambda: phone.on(replica).get(path, wait=30, **query))
    phone.log_out()
    ok(game.move(0, game.view(0)["you"]["legal_moves"][0]))
    assert refusal(answer.result(PROMPTLY)) == DEAD


@pytest.mark.parametrize("wanted", ["game", "list"])
def test_a_held_wait_ends_with_its_login_though_nothing_happens(replica, phone, game, held, wanted):
    path, query = (game.path, {}) if wanted == "game" else ("/v1/me/games", {"my_turn": True})
    answer = held(replica, lambda: phone.on(replica).get(path, wait=30, **query))
    phone.log_out()
    assert refusal(answer.result(PROMPTLY)) == DEAD


def test_a_held_move_tells_a_dead_login_nothing_later_than_itself(replica, phone, game, held):
    answer = held(replica, lambda: phone.on(replica).post(f"{game.path}/moves", SAY, wait=30))
    phone.log_out()
    ok(game.move(0, game.view(0)["you"]["legal_moves"][0]))
    assert ok(answer.result(PROMPTLY))["game"]["version"] == 2


def test_a_login_that_deleted_itself_gets_the_answer_again_only_by_its_key(replica, phone):
    path, key = f"/v1/logins/{phone.id}", new_key()
    ok(phone.delete(path, key=key), 204)
    ok(phone.on(replica).delete(path, key=key), 204)
    assert refusal(phone.delete(path, key=new_key())) == refusal(phone.delete(path)) == DEAD


def test_only_the_person_and_their_key_delete_a_login(keyed, ada, bob):
    path = f"/v1/logins/{ada.id}"
    for stranger in (bob.token, BETA):
        assert refusal(keyed.delete(path, stranger)) == (404, "not_found")
    ok(keyed.delete(path, ACME), 204)
    assert refusal(ada.get("/v1/me")) == DEAD
    assert (
        refusal(keyed.delete(path, ACME)) == refusal(keyed.delete("/v1/logins/x", ACME)) == (404, "not_found")
    )


@pytest.mark.parametrize("by", ["key", "person"])
def test_logging_out_everywhere_ends_every_device(keyed, ada, bob, by):
    laptop, path = ada.another(), f"/v1/people/{ada.person}/logins"
    assert refusal(bob.delete(path)) == (403, "forbidden")
    assert refusal(user(keyed, BETA).delete(path)) == refusal(keyed.delete(path, BETA)) == (404, "not_found")
    ok(keyed.delete(path, ACME if by == "key" else ada.token), 204)
    assert refusal(ada.get("/v1/me")) == refusal(laptop.get("/v1/me")) == DEAD


def test_a_retried_logout_spares_a_later_login(keyed, ada):
    path, key = f"/v1/people/{ada.person}/logins", new_key()
    ok(keyed.delete(path, ACME, key=key), 204)
    later = ok(keyed.post("/v1/logins", ada.seat, ACME), 201)
    ok(keyed.delete(path, ACME, key=key), 204)
    ok(keyed.get("/v1/me", later["token"]))
