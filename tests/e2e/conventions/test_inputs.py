import json

import pytest

from tests.support.api import ok, people, refusal


def record_of_a_short_game(service, **fields):
    game = service.create(players=people(2), **fields)
    game.step()
    ok(game.move(0, {"type": "resign"}))
    return service.get(f"{game.path}/record").text


@pytest.mark.parametrize(
    "name", ["\u200b", " \u200d\u2060 ", "\ufeff", "\u3164", "\u2800", "\ufe0f", "\xad", "\x00", "\U000e0041"]
)
def test_a_name_that_nobody_can_see_is_refused(service, name):
    game = service.create()
    created = service.post("/v1/games", {"players": [{"name": name, "bot": "greedy"}]})
    joined = service.post(f"{game.path}/players", {"name": name}, game.invite)
    assert refusal(created) == refusal(joined) == (422, "invalid_request")


@pytest.mark.parametrize("name", ["👩\u200d👧", "❤\ufe0f", "\U0001fae9", "نیک\u200cبخت", "李", "."])
def test_emoji_and_joiners_pass(service, name):
    assert service.create().join(name)["game"]["players"][0]["name"] == name


def test_an_old_record_with_an_invisible_name_still_opens(service):
    record = record_of_a_short_game(service).replace("Player 1", "\u200b")
    imported = ok(service.post("/v1/records", record.encode()), 201)
    assert ok(service.get(f"/v1/games/{imported['game']['id']}"))["players"][0]["name"] == "\u200b"


def test_a_lower_limit_may_override_the_kings_one_by_one(service):
    kings = {f"K{suit}": {"set": 50} for suit in "SHDC"}
    deal = {"hands": [["KS", "KH", "KD"], ["KC", "9H", "9D"]]}
    game = service.create(rules={"limit": 50, "cards": kings}, players=people(2), deal=deal)
    assert game.step()["game"]["total"] == 50
    del kings["KC"]
    assert refusal(service.post("/v1/games", {"rules": {"limit": 50, "cards": kings}})) == (
        422,
        "invalid_rules",
    )


def test_a_record_may_write_its_whole_numbers_as_floats(service):
    text = record_of_a_short_game(service, metadata={"stake": 1.5})
    record = json.loads(text, parse_int=float)
    imported = ok(service.post("/v1/records", record), 201)["game"]
    assert ok(service.get(f"/v1/games/{imported['id']}/record"))["history"] == json.loads(text)["history"]
    assert refusal(service.post("/v1/records", record | {"rules_revision": 99.0})) == (
        422,
        "unsupported_record",
    )
    record["history"][0]["version"] = 1.5
    assert refusal(service.post("/v1/records", record)) == (422, "invalid_record")
