from datetime import UTC, datetime, timedelta

import pytest

from service.auth import tokens
from tests.e2e.live.observing import PROMPTLY, RESIGN, SAY, new_key, outline, until_watched
from tests.e2e.live.planting import stored
from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME, BETA

UNAUTHORIZED = 401, "unauthorized"


def ticket_for(game, token):
    return ok(game.api.post(f"{game.path}/tickets", None, token), 201)["ticket"]


def first_view(api, game, ticket):
    with api.stream(f"{game.path}/stream", ticket=ticket) as messages:
        return next(messages)["data"]["game"]


def test_nothing_public_or_borrowed_works_as_a_token(service):
    game, other = service.create(players=people(2)), service.create(players=people(2))
    view = game.view()
    (subject, signature), (rival, _) = (token.rsplit(".", 1) for token in game.tokens)
    public = [game.id, "0", "1", "Player 1", "host", "invite", view["shuffle_commitment"]]
    spliced = [subject, f"{subject}.", signature, f"{rival}.{signature}", f"host.{signature}"]
    for token in (*public, *spliced, other.tokens[0], other.host, ticket_for(game, game.tokens[0])):
        assert refusal(service.get(game.path, token)) == UNAUTHORIZED
        assert refusal(service.get(f"{game.path}/stream", token)) == UNAUTHORIZED
        assert refusal(service.post(f"{game.path}/moves", RESIGN, token)) == UNAUTHORIZED
    for token in (game.host, game.invite):
        assert refusal(service.post(f"{game.path}/moves", RESIGN, token)) == (403, "forbidden")
    assert game.view() == view


def test_leaving_ends_the_players_stream_wait_and_ticket_on_the_other_process(service, replica, meanwhile):
    game = service.create(players=people(2), max_players=3)
    far, ticket = game.on(replica), ticket_for(game, game.tokens[0])
    waiting = meanwhile(replica.get, game.path, game.tokens[0], wait=60)
    until_watched(game)
    with far.stream(0) as by_token, far.api.stream(f"{game.path}/stream", ticket=ticket) as by_ticket:
        ok(service.delete(f"{game.path}/players/1", game.host), 204)
        for messages in (by_token, by_ticket):
            assert meanwhile(outline, messages).result(PROMPTLY) == [("snapshot", 1)]
    assert refusal(waiting.result(PROMPTLY)) == UNAUTHORIZED
    assert refusal(replica.get(f"{game.path}/stream", game.tokens[0], after=0)) == UNAUTHORIZED
    assert refusal(replica.get(f"{game.path}/stream", ticket=ticket)) == UNAUTHORIZED


def test_a_replaced_token_dies_and_the_new_one_takes_over(pair, meanwhile):
    game, key = pair.first.create(ACME, players=people(2)), new_key()
    far, path = game.on(pair.second), f"{game.path}/players/1/token"
    with far.stream(0) as own, far.stream(1) as rivals:
        replaced = ok(pair.first.post(path, None, ACME, key=key), 201)
        assert meanwhile(outline, own).result(PROMPTLY) == [("snapshot", 1)]
        assert [next(rivals), next(rivals)][1]["data"]["events"] == [{"type": "token_replaced", "seat": 0}]
    assert refusal(far.move(0, SAY)) == UNAUTHORIZED
    assert ok(pair.second.post(path, None, ACME, key=key), 201) == replaced

    game.tokens[0] = replaced["token"]
    ok(far.move(0, RESIGN))
    with far.stream(0, after=0) as messages:
        assert outline(messages) == [("update", 1), ("update", 2), ("update", 3), ("end", None)]


def test_a_move_whose_token_dies_during_the_wait_learns_nothing_later(pair, meanwhile):
    game = pair.first.create(ACME, players=people(2))
    waiting = meanwhile(game.move, 1, SAY, wait=60)
    until_watched(game)
    ok(pair.second.post(f"{game.path}/players/2/token", None, ACME), 201)
    answer = ok(waiting.result(PROMPTLY))
    assert answer["version"] == answer["game"]["version"] == 2


def test_only_the_games_own_key_replaces_a_persons_token(pair):
    game = pair.first.create(ACME, players=[{"name": "Ada"}, {"bot": "greedy"}])

    def replace(player_id, token):
        return refusal(pair.first.post(f"{game.path}/players/{player_id}/token", None, token))

    assert replace(1, game.host) == replace(1, game.tokens[0]) == (403, "forbidden")
    assert replace(1, BETA) == replace(3, ACME) == (404, "not_found")
    assert replace(2, ACME) == (422, "illegal_move")


def test_a_ticket_opens_the_stream_as_its_caller_on_any_process(pair):
    players = [{"name": "Ada", "external_id": "ada"}, {"name": "Grace"}]
    game = pair.first.create(ACME, players=players, visibility="private")
    for token in (*game.tokens, game.host, game.invite, ACME):
        ticket = ticket_for(game, token)
        assert token not in ticket
        assert first_view(pair.second, game, ticket) == ok(pair.first.get(game.path, token))
        assert ticket not in pair.first.log + pair.second.log


def test_a_ticket_opens_nothing_else(service):
    game, other = service.create(players=people(2)), service.create(players=people(2))
    ticket = ticket_for(game, game.tokens[0])
    assert ok(service.get(game.path, ticket=ticket))["you"] is None
    assert refusal(service.post(f"{game.path}/moves", SAY, ticket=ticket)) == UNAUTHORIZED
    assert refusal(service.post(f"{game.path}/tickets", ticket=ticket)) == UNAUTHORIZED
    assert refusal(service.get(f"{other.path}/stream", ticket=ticket)) == UNAUTHORIZED
    for wrong in (game.tokens[0], ticket[:-1], "undefined", "é.é", "."):
        assert refusal(service.get(f"{game.path}/stream", ticket=wrong)) == UNAUTHORIZED


@pytest.mark.parametrize(("minutes", "status"), [(59, 200), (61, 401)])
def test_a_ticket_lasts_an_hour(service, minutes, status):
    game = service.create(players=people(2))
    ticket = tokens.ticket_for(stored(game), tokens.HOST, datetime.now(UTC) - timedelta(minutes=minutes))
    with service.http.stream("GET", f"{game.path}/stream", params={"ticket": ticket}) as response:
        assert response.status_code == status
