"""The examples that the published rules give, played over HTTP."""

from tests.support.api import ok, people, refusal


def play(game, seat, card, **fields):
    return game.move(seat, {"type": "play", "turn": game.view()["turn"]["number"], "card": card, **fields})


def check_french_example(api):
    deal = {"hands": [["6S", "2S", "3S"], ["8H", "2H", "3H"]]}
    game = api.create(rules="french", players=people(2), deal=deal)
    ok(play(game, 0, "6S", announce=6))
    view = ok(play(game, 1, "8H", announce=14))["game"]
    assert (view["total"], [player["lives"] for player in view["players"]]) == (14, [3, 3])


def check_italian_example(api):
    outcomes = {}
    for card in ("KH", "9D", "4C", "10S"):
        deal = {"hands": [["6S", card, "7H"], ["2S", "9H", "3H"], ["KS", "9C", "3D"]], "stock": ["AS"]}
        game = api.create(rules="italian", players=people(3), deal=deal)
        totals = [ok(play(game, seat, c))["game"]["total"] for seat, c in enumerate(("6S", "2S", "KS"))]
        assert totals == [6, 8, 99]
        assert [move["card"] for move in game.view(0)["you"]["legal_moves"]] == [card]
        assert refusal(play(game, 0, "AS")) == (422, "over_limit")
        view = ok(play(game, 0, card))["game"]
        outcomes[card] = view["total"], view["turn"]["seat"]
    assert outcomes == {"KH": (99, 1), "9D": (99, 1), "4C": (99, 2), "10S": (89, 1)}
