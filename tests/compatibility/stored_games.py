"""A game in every state, stored by a release. `key` is None on an open service."""

from tests.support.api import GameClient, ok

RESIGN = {"type": "resign"}


def store_games(notebook, key):
    stories = waiting, clocked, with_bots, private, finished, aborted, erased
    games = {story.__name__: story(notebook, key) for story in stories}
    games["imported"] = imported(notebook, key, games["finished"])
    games["over"], games["rematch"] = rematch(notebook, key)
    return games


def waiting(notebook, key):
    game = _create(notebook, key, players=[_person("Ada", key)], max_players=3)
    left = notebook.write("POST", f"{game.path}/players", {"name": "Bob"}, game.invite, 201)
    notebook.write("DELETE", f"{game.path}/players/{left['id']}", None, left["token"], 204)
    notebook.read("tokens", game.path, left["token"], expect=401)
    joined = notebook.write("POST", f"{game.path}/players", _person("Zoë 🂡", key), key or game.invite, 201)
    game.tokens.append(joined["token"])
    return game


def clocked(notebook, key):
    game = _create(notebook, key, rules="french", turn_seconds=86_400, metadata={"match": [1, "é", None]})
    if key:
        replaced = game.tokens[0]
        game.tokens[0] = notebook.write("POST", f"{game.path}/players/1/token", None, key, 201)["token"]
        notebook.read("tokens", game.path, replaced, expect=401)
    for _ in range(3):
        _move(notebook, game, game.view()["turn"]["seat"])
    notebook.write("POST", f"{game.path}/moves", {"type": "say", "text": "ouch"}, game.tokens[1], 200)
    return game


def with_bots(notebook, key):
    players = [_person("Ada", key), {"bot": "greedy"}, {"bot": "expert"}]
    game = _create(notebook, key, rules="italian", players=players, max_players=4, seed="bots")
    notebook.write("POST", f"{game.path}/start", None, game.host, 200)
    ok(game.move(0, game.view(0, wait=10)["you"]["legal_moves"][0], wait=10))
    return game


def private(notebook, key):
    game = _create(notebook, key, rules={"base": "taiwanese", "lives": 5}, visibility="private")
    _move(notebook, game, 0)
    notebook.read("tokens", game.path, expect=404)
    return game


def finished(notebook, key):
    game = _create(
        notebook, key, rules="italian", players=[*_pair(key), _person("Bob", key)], seed="finished"
    )
    assert game.play_out()["status"] == "finished"
    return game


def aborted(notebook, key):
    game = _create(notebook, key, max_players=4, visibility="unlisted")
    notebook.write("POST", f"{game.path}/abort", None, game.host, 200)
    return game


def erased(notebook, key):
    game = notebook.api.create(key, players=_pair(key), visibility="public")
    ok(game.move(0, RESIGN))
    notebook.write("DELETE", game.path, None, key or game.host, 204)
    return game


def imported(notebook, key, original):
    record = ok(notebook.api.get(f"{original.path}/record"))
    return GameClient(notebook.api, notebook.write("POST", "/v1/records", record, key, 201))


def rematch(notebook, key):
    """The first player has asked for it, and the second not yet."""
    over = _create(notebook, key)
    notebook.write("POST", f"{over.path}/moves", RESIGN, over.tokens[0], 200)
    offered = ok(notebook.api.post(f"{over.path}/rematch", None, over.tokens[0]), 201)
    return over, GameClient(notebook.api, offered | {"players": [offered]})


def store_due_games(api, key):
    """Games in which something falls due while no service runs. No noted list or feed holds them."""
    bot_first = [{"bot": "greedy"}, {"name": "Ada"}]
    return {
        "out_of_time": api.create(key, players=_pair(None), turn_seconds=120),
        "bot_on_turn": api.create(key, players=bot_first, bot_delay_ms=10_000),
    }


def _create(notebook, key, **fields):
    body = {"players": _pair(key), "visibility": "public"} | fields
    return GameClient(notebook.api, notebook.write("POST", "/v1/games", body, key, 201))


def _move(notebook, game, seat):
    move = game.view(seat)["you"]["legal_moves"][0]
    notebook.write("POST", f"{game.path}/moves", move, game.tokens[seat], 200)


def _pair(key):
    return [_person("Ada", key), _person("Grace", key)]


def _person(name, key):
    return {"name": name} | ({"external_id": f"user-{name}"} if key else {})
