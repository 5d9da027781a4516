from tests.e2e.live.observing import RESIGN, SAY, at_once, events_of, new_key
from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME
from tests.support.waiting import eventually


def finished(api, api_key=None, **fields):
    game = api.create(api_key, **{"players": people(2)} | fields)
    for seat in range(1, len(game.tokens)):
        ok(game.move(seat, RESIGN))
    return game


def ask(game, seat, **options):
    return game.api.post(f"{game.path}/rematch", None, game.tokens[seat], **options)


def path_of(seated):
    return f"/v1/games/{seated['game']['id']}"


def test_the_first_call_makes_the_game_and_the_last_starts_it(service, replica):
    game = finished(service)
    answer = ask(game, 1)
    first, second = ok(answer, 201), ok(ask(game.on(replica), 0), 201)

    assert answer.headers["location"] == path_of(first) == path_of(second) != game.path
    assert game.view()["rematch_id"] == first["game"]["id"]
    assert (first["game"]["status"], second["game"]["status"]) == ("waiting", "active")
    assert first["host_token"] and second["host_token"] is None
    assert [player["name"] for player in second["game"]["players"]] == ["Player 2", "Player 1"]
    move = ok(replica.get(path_of(first), first["token"]))["you"]["legal_moves"][0]
    assert refusal(replica.post(f"{path_of(first)}/moves", move, game.tokens[1])) == (401, "unauthorized")
    ok(replica.post(f"{path_of(first)}/moves", move, first["token"]))


def test_only_a_player_of_a_game_that_is_over_may_ask(service):
    assert refusal(ask(service.create(players=people(2)), 0)) == (409, "game_not_over")
    game = finished(service)
    assert refusal(service.post(f"{game.path}/rematch")) == (401, "unauthorized")
    for token in (game.host, game.invite):
        assert refusal(service.post(f"{game.path}/rematch", None, token)) == (403, "forbidden")
    assert game.view()["rematch_id"] is None


def test_simultaneous_calls_make_one_game_and_seat_each_player_once(pair):
    marker = new_key()
    players = [player | {"external_id": marker} for player in people(4)]
    game = finished(pair.first, ACME, players=players)
    copies = game, game.on(pair.second)
    answers = at_once(16, lambda n: ok(ask(copies[n // 4 % 2], n % 4, key=new_key()), 201))

    [rematch_id] = {answer["game"]["id"] for answer in answers}
    assert len(events_of("rematch_offered", game.events())) == 1
    listed = pair.second.pages("/v1/games", ACME, external_id=marker)
    assert [(row["id"], row["status"]) for row in listed] == [(rematch_id, "active"), (game.id, "finished")]
    assert len({(n % 4, answer["seat"], answer["token"]) for n, answer in enumerate(answers)}) == 4
    assert len({n % 4 for n, answer in enumerate(answers) if answer["host_token"]}) == 1
    for n, answer in enumerate(answers):
        assert listed[0]["players"][answer["seat"]]["name"] == players[n % 4]["name"]


def test_a_retry_gets_the_first_answer_after_play_has_begun(service, replica):
    game, keys = finished(service), (new_key(), new_key())
    answers = [ok(ask(game, seat, key=keys[seat]), 201) for seat in (0, 1)]
    ok(service.post(f"{path_of(answers[0])}/moves", SAY, answers[0]["token"]))
    assert [ok(ask(game.on(replica), seat, key=keys[seat]), 201) for seat in (0, 1)] == answers


def test_custom_rules_bots_and_options_survive_but_the_seed_and_deal_do_not(service, replica):
    options = {"visibility": "private", "turn_seconds": 600, "bot_delay_ms": 5, "metadata": {"table": 7}}
    rules = {"base": "french", "limit": 31, "lives": 1, "cards": {"K": {"set": 31}, "Q♥": {"add": [1, -1]}}}
    game = service.create(
        rules=rules,
        players=[{"name": "Ada"}, {"bot": "random", "name": "Dice"}],
        seed="fixed",
        deal={"hands": [["2S", "3S", "4S"], ["2H", "3H", "4H"]], "total": 20},
        **options,
    )
    before = ok(game.move(0, RESIGN))["game"]
    after = ok(ask(game.on(replica), 0), 201)["game"]

    assert after["rules"] == before["rules"] and after["rules"]["cards"]["K"]["set"] == 31
    assert {name: after[name] for name in options} == options
    assert [(p["name"], p["bot"]) for p in after["players"]] == [("Ada", None), ("Dice", "random")]
    assert (after["status"], after["total"], after["prearranged"]) == ("active", 0, False)
    assert after["shuffle_commitment"]


def test_a_bot_leads_the_rematch_unprompted(service):
    game = service.create(players=[{"bot": "greedy"}, {"name": "Ada"}])
    ok(game.move(1, RESIGN))
    seated = ok(ask(game, 1), 201)
    assert eventually(lambda: ok(service.get(path_of(seated), seated["token"]))["you"]["legal_moves"])


def test_a_game_that_started_early_is_replayed_at_the_size_it_had(service):
    game = service.create(players=people(2), max_players=20)
    ok(service.post(f"{game.path}/start", None, game.host))
    ok(game.move(1, RESIGN))
    *_, last = (ok(ask(game, seat), 201)["game"] for seat in (0, 1))
    assert (last["status"], last["max_players"], last["rules"]) == ("active", 2, game.view()["rules"])


def test_seats_are_kept_from_strangers_until_the_host_gives_them_away(service):
    game = finished(service, visibility="public")
    seated = ok(ask(game, 0), 201)
    players = f"{path_of(seated)}/players"
    assert refusal(service.post(players, {"name": "Stranger"})) == (409, "game_full")
    ok(service.post(players, {"bot": "greedy"}, seated["host_token"]), 201)
    assert refusal(ask(game, 1)) == (409, "game_full")


def test_a_player_who_left_the_rematch_may_come_back(service):
    game = finished(service)
    first = ok(ask(game, 0), 201)
    ok(service.delete(f"{path_of(first)}/players/{first['id']}", first["token"]), 204)
    again = ok(ask(game, 0), 201)
    assert ok(service.get(path_of(again), again["token"]))["you"]["id"] == again["id"] != first["id"]


def test_an_aborted_rematch_seats_nobody_else_and_is_offered_anew(service):
    game = finished(service)
    seated = ok(ask(game, 0), 201)
    ok(service.post(f"{path_of(seated)}/abort", None, seated["host_token"]))
    anew = ok(ask(game, 1), 201)
    assert game.view()["rematch_id"] == anew["game"]["id"] != seated["game"]["id"]
    assert (anew["game"]["status"], anew["seat"]) == ("waiting", 0) and anew["host_token"]
    late = service.post(f"{path_of(seated)}/players", {"name": "Late"}, seated["host_token"])
    assert refusal(late) == (409, "game_not_waiting")
    assert len(ok(service.get(path_of(seated)))["players"]) == 1


def test_the_old_games_token_is_no_way_round_a_replaced_one(pair):
    game = finished(pair.first, ACME)
    seated, _ = (ok(ask(game, seat), 201) for seat in (0, 1))
    ok(pair.first.post(f"{path_of(seated)}/players/{seated['id']}/token", None, ACME), 201)
    assert refusal(ask(game.on(pair.second), 0)) == (403, "forbidden")
