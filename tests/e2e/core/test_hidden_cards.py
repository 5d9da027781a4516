import re

import pytest

from tests.support.api import ok, people
from tests.support.worked_examples import play

# Seat 0 holds and draws the same in both. Seat 1 plays the same, and keeps and draws other cards.
DEALS = (
    {"hands": [["2S", "3S", "5S"], ["2H", "KH", "QH"]], "stock": ["6S", "KD", "7S", "QD", "8S", "JD"]},
    {"hands": [["2S", "3S", "5S"], ["2H", "7C", "8C"]], "stock": ["6S", "AC", "7S", "3C", "8S", "6C"]},
)
# What differs between any two games: ids, times, and the commit ids in tags.
PARTICULARS = re.compile(r"[0-9a-f]{26}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?<=\d-)[0-9a-f]{12}")


def all_that_is_shown(game, token):
    api, last = game.api, game.view()
    answers = [api.get(f"{game.path}/{route}", token) for route in ("events", "summary", "record")]
    answers += [api.get(game.path, token, version=n) for n in range(1, last["version"] + 2)]
    answers += [api.get(game.path + route, token, reveal=True) for route in ("", "/events", "/stream")]
    for card in ("KH", "7C", "QD", "3C"):
        guess = {"type": "play", "turn": last["turn"]["number"], "card": card, "announce": 0}
        answers.append(api.post(f"{game.path}/moves", guess, token))
    shown = [f"{answer.status_code} {answer.headers.get('etag')} {answer.text}" for answer in answers]
    with api.stream(f"{game.path}/stream", token, after=0) as messages:
        shown += [str(next(messages)) for _ in range(last["version"])]
    return [PARTICULARS.sub("", text) for text in shown]


def two_games(service, preset):
    games = [service.create(rules=preset, players=people(2), deal=deal) for deal in DEALS]
    for game in games:
        ok(play(game, 0, "2S", announce=2))
        ok(play(game, 1, "2H", announce=4))
    return games


@pytest.mark.parametrize("preset", ["classic", "french"])
@pytest.mark.parametrize(
    "token_of",
    [lambda game: None, lambda game: game.host, lambda game: game.invite, lambda game: game.tokens[0]],
    ids=["spectator", "host", "invited", "opponent"],
)
def test_games_that_differ_only_in_hidden_cards_look_the_same(service, preset, token_of):
    first, second = (all_that_is_shown(game, token_of(game)) for game in two_games(service, preset))
    assert first == second


def share_of(game):
    return ok(game.api.post(f"{game.path}/shares", None, game.tokens[1]), 201)["token"]


@pytest.mark.parametrize("preset", ["classic", "french"])
def test_nor_does_a_share_tell_them_apart_though_their_holder_made_it(service, preset):
    first, second = (all_that_is_shown(game, share_of(game)) for game in two_games(service, preset))
    assert first == second


def all_that_a_login_is_shown(service, preset, deal, who):
    names = "creator", "opponent", "holder", "outsider"
    logins = {name: ok(service.post("/v1/logins", {"name": name}), 201)["token"] for name in names}
    game = service.create(logins["creator"], rules=preset, max_players=2, deal=deal)
    game.host, game.tokens = logins["creator"], [logins["opponent"], logins["holder"]]
    for login in game.tokens:
        ok(service.post(f"{game.path}/players", {"invite": game.invite}, login), 201)
    ok(play(game, 0, "2S", announce=2))
    ok(play(game, 1, "2H", announce=4))

    lists = [ok(service.get("/v1/me/games", logins[who], my_turn=only)) for only in (False, True)]
    assert len(lists[0]["items"]) == (who != "outsider")
    ticket = ok(service.post(f"{game.path}/tickets", None, logins[who]), 201)["ticket"]
    with service.stream(f"{game.path}/stream", ticket=ticket) as messages:
        snapshot = next(messages)
    shown = PARTICULARS.sub("", str([lists, snapshot]))
    return [shown, all_that_is_shown(game, logins[who])]


@pytest.mark.parametrize("preset", ["classic", "french"])
@pytest.mark.parametrize("who", ["creator", "opponent", "outsider", "holder"])
def test_a_login_tells_them_apart_only_if_it_holds_those_cards(service, preset, who):
    first, second = (all_that_a_login_is_shown(service, preset, deal, who) for deal in DEALS)
    for one, other in zip(first, second, strict=True):
        assert (one == other) is (who != "holder")


def test_the_holder_of_those_cards_does_see_a_difference(service):
    first, second = (all_that_is_shown(game, game.tokens[1]) for game in two_games(service, "classic"))
    assert first != second


def test_the_seed_is_shown_nowhere_during_play(service):
    game = service.create(players=people(2), seed="a-telltale-seed")
    game.step()
    assert "telltale" not in str([game.created, all_that_is_shown(game, game.tokens[0])])
