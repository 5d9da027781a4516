"""The requests that control a table."""

from tests.e2e.live.observing import RESIGN
from tests.support.api import GameClient, ok, people


def finished(api, count=2, api_key=None, **fields):
    game = api.create(api_key, **{"players": people(count)} | fields)
    for seat in range(1, count):
        ok(game.move(seat, RESIGN))
    return game


def ask(game, seat, **options):
    return game.api.post(f"{game.path}/rematch", None, game.tokens[seat], **options)


def decline(game, seat, **options):
    return game.api.delete(f"{game.path}/rematch", game.tokens[seat], **options)


def rematch_of(game, seat, **options):
    """Asks. The answer is the client's `created`, and the asker's token its only one."""
    seated = ok(ask(game, seat, **options), 201)
    return GameClient(game.api, seated | {"players": [seated]})


def outcome(game):
    view = game.view()
    return view["status"], [player["name"] for player in view["players"]]


def forfeit(game, player_id, token, **options):
    return game.api.post(f"{game.path}/players/{player_id}/forfeit", None, token, **options)


def share(game, token, **options):
    return ok(game.api.post(f"{game.path}/shares", None, token, **options), 201)["token"]


def end_shares(game, **options):
    return game.api.delete(f"{game.path}/shares", game.host, **options)


def guest(api, name):
    return ok(api.post("/v1/logins", {"name": name}), 201)["token"]
