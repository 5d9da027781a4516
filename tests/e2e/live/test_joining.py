from collections import Counter

import pytest

from tests.e2e.live.observing import SAY, at_once, events_of, new_key
from tests.support.api import ok, people, refusal

ADA = {"name": "Ada"}


def test_friends_join_on_either_process_and_the_last_starts_the_game(service, replica):
    game = service.create(max_players=2)
    first = game.on(replica).join("Ada")
    second = game.join("Grace")
    assert (first["id"], first["seat"], first["game"]["status"]) == (1, 0, "waiting")
    assert (second["id"], second["seat"], second["game"]["status"]) == (2, 1, "active")
    assert second["game"] == game.on(replica).view(1)
    assert len(second["game"]["you"]["hand"]) == 3


@pytest.mark.parametrize(
    ("visibility", "watching", "joining", "with_another_games_invite", "is_listed"),
    [("public", 200, 201, 401, True), ("unlisted", 200, 401, 401, False), ("private", 404, 404, 404, False)],
)
def test_visibility_decides_what_a_stranger_may_do(
    service, replica, visibility, watching, joining, with_another_games_invite, is_listed
):
    game, other = service.create(visibility=visibility), service.create()
    for part in ("", "/events", "/summary", "/stream"):
        with replica.http.stream("GET", game.path + part) as response:
            assert response.status_code == watching
    assert replica.post(f"{game.path}/players", ADA).status_code == joining
    assert replica.post(f"{game.path}/players", ADA, other.invite).status_code == with_another_games_invite
    assert (game.id in [row["id"] for row in replica.pages("/v1/games")]) == is_listed

    assert ok(replica.get(game.path, game.invite))["you"] is None
    assert ok(replica.post(f"{game.path}/players", ADA, game.invite), 201)["token"]


def test_a_private_game_is_refused_in_the_words_of_one_that_does_not_exist(service):
    game = service.create(visibility="private")
    for part in ("/players", "/start", "/abort", "/rematch", "/tickets", "/players/1/token"):
        body = ADA if part == "/players" else None
        hidden, missing = service.post(game.path + part, body), service.post(f"/v1/games/{0:026}{part}", body)
        assert refusal(hidden) == (404, "not_found") and hidden.json() == missing.json()


def test_only_the_host_adds_a_bot(service):
    game = service.create(players=people(1), max_players=3, visibility="public")
    path, bot = f"{game.path}/players", {"bot": "Greedy"}
    assert refusal(service.post(path, bot)) == (401, "unauthorized")
    for token in (game.invite, game.tokens[0]):
        assert refusal(service.post(path, bot, token)) == (403, "forbidden")
    added = ok(service.post(path, bot, game.host), 201)
    assert (added["token"], added["game"]["you"]) == (None, None)
    assert added["game"]["players"][1]["bot"] == "greedy"


def test_the_host_is_not_shown_the_hand_of_a_bot_that_fills_the_table(service):
    game = service.create(players=people(1), max_players=2)
    added = ok(service.post(f"{game.path}/players", {"bot": "random"}, game.host), 201)
    assert (added["game"]["status"], added["game"]["you"]) == ("active", None)


@pytest.mark.parametrize(
    "body", [{}, {"name": " "}, {"name": "x" * 65}, {"bot": "oracle"}, ADA | {"seat": 0}]
)
def test_a_bad_entrant_is_refused_and_takes_no_seat(service, body):
    game = service.create()
    assert refusal(service.post(f"{game.path}/players", body, game.host)) == (422, "invalid_request")
    assert game.view()["version"] == 1


@pytest.mark.parametrize("comers", [4, 20])
def test_racing_joins_fill_four_seats_exactly(service, replica, comers):
    game = service.create(max_players=4)
    answers = at_once(
        comers,
        lambda n: (service, replica)[n % 2].post(f"{game.path}/players", {"name": str(n)}, game.invite),
    )
    seated = {str(n): answer.json() for n, answer in enumerate(answers) if answer.status_code == 201}
    assert sorted(joined["seat"] for joined in seated.values()) == [0, 1, 2, 3]
    assert [refusal(a) for a in answers if a.status_code != 201] == [(409, "game_full")] * (comers - 4)
    for name, joined in seated.items():
        view = ok(replica.get(game.path, joined["token"]))
        assert view["players"][view["you"]["seat"]]["name"] == name
    assert len(events_of("game_started", game.events())) == 1


def test_a_retried_join_gets_its_first_answer_though_the_table_is_now_full(service, replica):
    game, key = service.create(max_players=2), new_key()
    path = f"{game.path}/players"
    answers = at_once(6, lambda n: ok((service, replica)[n % 2].post(path, ADA, game.invite, key=key), 201))
    game.join("Grace")
    answers.append(ok(replica.post(path, ADA, game.invite, key=key), 201))
    assert answers == [answers[0]] * 7
    assert [player["name"] for player in game.view()["players"]] == ["Ada", "Grace"]
    assert refusal(replica.post(path, {"name": "Eve"}, game.invite, key=key)) == (
        422,
        "idempotency_key_reused",
    )


def test_leaving_kills_the_token_and_moves_later_seats_down(service, replica):
    game = service.create(players=people(3), max_players=4)
    game.on(replica).view(1)
    ok(service.delete(f"{game.path}/players/2", game.tokens[1]), 204)
    newcomer = game.join("Newcomer")

    assert [(player["id"], player["seat"]) for player in game.view()["players"]] == [(1, 0), (3, 1), (4, 2)]
    assert (newcomer["id"], game.on(replica).view(2)["you"]["seat"]) == (4, 1)
    assert refusal(game.on(replica).move(1, SAY)) == (401, "unauthorized")
    assert refusal(replica.get(game.path, game.tokens[1])) == (401, "unauthorized")


def test_a_player_removes_only_themselves_and_the_host_anyone(service):
    game = service.create(players=people(2), max_players=3)
    path = f"{game.path}/players/2"
    assert refusal(service.delete(path)) == (401, "unauthorized")
    for token in (game.tokens[0], game.invite):
        assert refusal(service.delete(path, token)) == (403, "forbidden")
    ok(service.delete(path, game.host), 204)
    for player_id in ("2", "0", "two", "9" * 30):
        assert refusal(service.delete(f"{game.path}/players/{player_id}", game.host)) == (404, "not_found")


def test_a_retried_leave_succeeds_although_its_token_has_died(service, replica):
    game, key = service.create(players=people(1)), new_key()
    path = f"{game.path}/players/1"
    answers = at_once(4, lambda n: (service, replica)[n % 2].delete(path, game.tokens[0], key=key))
    answers.append(replica.delete(path, game.tokens[0], key=key))
    assert [answer.status_code for answer in answers] == [204] * 5
    assert refusal(replica.delete(path, game.tokens[0], key=new_key())) == (401, "unauthorized")
    assert (game.view()["version"], game.view()["players"]) == (2, [])


def test_a_leave_that_races_the_last_join_either_happens_or_is_refused(service, replica):
    def race():
        game = service.create(players=people(1), max_players=2)
        requests = (
            lambda: service.delete(f"{game.path}/players/1", game.tokens[0]),
            lambda: replica.post(f"{game.path}/players", ADA, game.invite),
        )
        left, joined = at_once(2, lambda n: requests[n]())
        view = game.view()
        return left.status_code, joined.status_code, view["status"], len(view["players"])

    assert Counter(race() for _ in range(10)).keys() <= {(204, 201, "waiting", 1), (409, 201, "active", 2)}


def test_nobody_leaves_a_game_that_has_started(service):
    game = service.create(players=people(2))
    assert refusal(service.delete(f"{game.path}/players/1", game.tokens[0])) == (409, "game_not_waiting")
