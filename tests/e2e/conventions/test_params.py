import pytest

from tests.support.api import ok, people

DEAL = {"hands": [["8S", "AS", "2S"], ["2H", "3H", "4H"]], "total": 95}


@pytest.mark.parametrize(
    ("seat", "play", "code", "params"),
    [
        (0, {"card": "8S"}, "over_limit", {"total": 103, "limit": 99}),
        (0, {"card": "2h"}, "card_not_in_hand", {"card": "2H"}),
        (0, {"card": "AS"}, "value_required", {"card": "AS", "add": [1, 11]}),
        (0, {"card": "2S", "announce": 96}, "wrong_announcement", {"total": 97, "announce": 96}),
        (0, {"card": "2S", "turn": 7}, "stale_turn", {"turn": 1, "given": 7}),
        (1, {"card": "2H"}, "not_your_turn", {"turn": 1, "seat": 0}),
    ],
)
def test_a_refused_move_gives_the_values_in_its_detail(service, seat, play, code, params):
    game = service.create(players=people(2), deal=DEAL)
    problem = game.move(seat, {"type": "play", "turn": 1} | play).json()
    assert (problem["code"], problem["params"]) == (code, params)


@pytest.mark.parametrize(
    ("body", "params"),
    [
        (
            {"rules": {"lives": "many"}},
            {"field": "rules.lives", "fault": "malformed", "min": 1, "max": 50},
        ),
        (
            {"rules": {"milestones": [{"total": 9, "others_lose": 0.5}]}},
            {"field": "rules.milestones.0.others_lose", "fault": "malformed", "min": 0, "max": 50},
        ),
        (
            {"rules": {"cards": {"2": {"add": [2.0]}, "q♥": {"scale": "triple"}}}},
            {"field": "rules.cards.q♥.scale", "fault": "malformed", "allowed": ["double", "double_or_halve"]},
        ),
        ({"rules": {"cards": {"7": {"add": ["7"]}}}}, {"field": "rules.cards.7.add", "fault": "malformed"}),
        ({"rules": {"cards": {"7": 7}}}, {"field": "rules.cards.7", "fault": "malformed"}),
        (
            {"rules": {"ends": "never"}},
            {"field": "rules.ends", "fault": "malformed", "allowed": ["last_standing", "first_out"]},
        ),
        (
            {"rules": {"lives": 51}},
            {"field": "rules.lives", "fault": "range", "min": 1, "max": 50, "given": 51},
        ),
        ({"turn_seconds": 0}, {"min": 1}),
        ({"players": [{"name": "x" * 65}]}, {"max": 64}),
        ({"players": [{"bot": "clever"}]}, {"allowed": ["random", "greedy", "expert"]}),
        ({"seed": "x" * 70_000}, {"max": 65_536}),
    ],
)
def test_a_bad_field_gives_its_bounds(service, body, params):
    assert service.post("/v1/games", body).json()["params"] == params


def test_the_wrong_credential_is_named_by_its_role_alone(service):
    game = service.create(players=people(2))
    problem = service.post(f"{game.path}/start", None, game.tokens[0]).json()
    assert problem["params"] == {"allowed": ["host", "key"], "given": "player"}


def test_an_altered_record_gives_the_version_at_fault(service):
    game = service.create(players=people(2))
    ok(game.move(0, {"type": "resign"}))
    record = ok(service.get(f"{game.path}/record"))
    record["history"][1]["events"].pop()
    assert service.post("/v1/records", record).json()["params"] == {"version": 2}


def test_a_detail_that_quotes_nothing_has_no_params(service):
    assert "params" not in service.get("/nowhere").json()
