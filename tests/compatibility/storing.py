"""A release at work on an empty Redis, and the notes that its users would hold afterwards."""

import time

from tests.compatibility.exchanges import Notebook
from tests.compatibility.readings import read_game, read_lists, read_tickets
from tests.compatibility.stored_games import RESIGN, store_due_games, store_games
from tests.support.api import ok
from tests.support.service_process import Service
from tests.support.tenants import Tenant, api_keys_of, key_of, say
from tests.support.waiting import eventually

# Each has the database of its place here.
SERVICES = {
    "keyed": {"api_keys": api_keys_of("acme", "due", "hooked"), "webhook_allow_private": True},
    "open": {},
}


def serve(kind, folder, redis_url, **program):
    database = list(SERVICES).index(kind)
    return Service(folder / kind, redis_url=f"{redis_url}/{database}", **SERVICES[kind], **program)


def store_with(program, folder, redis_url, receiver):
    with serve("open", folder, redis_url, program=program) as service:
        notes = {"open": _use(service, None, None)}
    with serve("keyed", folder, redis_url, program=program) as service:
        notes["webhooks"] = _leave_undelivered(Tenant(service, "hooked"), receiver)
        notes["keyed"] = _use(service, key_of("acme"), key_of("due"))
    return notes | {"stored_at": time.time(), "receiver": receiver.url}


def _use(service, key, other_key):
    notebook = Notebook(service)
    games = store_games(notebook, key)
    erased = games.pop("erased")
    notebook.read("views", erased.path, key or erased.host, expect=404)
    for game in games.values():
        read_game(notebook, game, key)
    if other_key:
        notebook.read("tokens", games["clocked"].path, other_key, expect=404)
    read_tickets(notebook, games["private"], key)
    read_lists(notebook, key)
    games |= store_due_games(service, other_key)
    return {"exchanges": notebook.exchanges, "games": {name: _credentials(g) for name, g in games.items()}}


def _credentials(game):
    """In the shape that GameClient takes."""
    players = [{"token": token} for token in game.tokens]
    return {"game": {"id": game.id}, "host_token": game.host, "invite_token": game.invite, "players": players}


def _leave_undelivered(tenant, receiver):
    """Two versions are delivered, and then the receiver is down for two more."""
    everything = tenant.register(f"{receiver.url}/everything")
    endings = tenant.register(f"{receiver.url}/endings", "game_finished")
    game = tenant.create()
    say(game)
    receiver.wait_for(2)
    receiver.then = 503
    say(game)
    ok(game.move(0, RESIGN))
    eventually(lambda: all(webhook["state"] == "failing" for webhook in tenant.webhooks()))
    *_, said, ended = tenant.whole_feed()
    passing = ("state", "failures", "retry_at", "last_failure")
    return {
        "listed": [{name: row[name] for name in row if name not in passing} for row in tenant.webhooks()],
        "secrets": {"everything": everything["secret"], "endings": endings["secret"]},
        "undelivered": {"everything": [said, ended], "endings": [ended]},
    }
