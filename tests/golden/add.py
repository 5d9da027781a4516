"""`python -m tests.golden.add [SUFFIX]` plays each story that has no golden file yet, and saves it.

With a new stored format, give a suffix such as -format-2 to keep every story in that format too.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from events.redis import keys
from tests.golden.files import RECORDS, STREAMS, as_text
from tests.golden.stories import STORIES
from tests.support.api import ok
from tests.support.redis_servers import PrivateRedis
from tests.support.service_process import Service
from tests.support.tenants import ACME, API_KEYS


def save(name, game):
    api, view = game.api, game.view()
    with redis.Redis.from_url(api.settings["redis_url"]) as client:
        entries = [as_text(*entry) for entry in client.xrange(keys.game(game.id))]
    api_key = ACME if "api_keys" in api.settings else None
    stream = {
        "id": game.id,
        "key": keys.game(game.id),
        "api_key": api_key,
        "host_token": game.host,
        "invite_token": game.invite,
        "player_tokens": game.tokens,
        "dead_tokens": game.dead_tokens,
        "first_move": game.first_move,
        "entries": entries,
        "answers": list(_answers(game, api_key, view["version"])),
    }
    _write_new(STREAMS / f"{name}.json", _a_line_each(stream).encode())
    if view["status"] in ("finished", "aborted"):
        _write_new(RECORDS / f"{name}.json", api.get(f"{game.path}/record", game.host).content)


def _answers(game, api_key, version):
    player = next(filter(None, game.tokens), game.host)
    requests = {"": api_key or game.host, f"?version={version - 1}": player, "/events": player}
    for path, token in (*requests.items(), ("/summary", game.host)):
        answer = game.api.http.get(game.path + path, headers={"Authorization": f"Bearer {token}"})
        yield {"path": game.path + path, "token": token, "body": ok(answer)}


def _a_line_each(stream):
    def spelled(value):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(map(spelled, value)) + "\n]"
        return json.dumps(value, separators=(",", ":"))

    return "{\n" + ",\n".join(f'"{name}": {spelled(value)}' for name, value in stream.items()) + "\n}\n"


def _write_new(path, content):
    path.parent.mkdir(exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
    print("Added", path)


def main(suffix=""):
    with (
        TemporaryDirectory() as folder,
        PrivateRedis(Path(folder, "redis")) as server,
        Service(Path(folder, "service"), redis_url=f"{server.url}/0") as service,
        Service(Path(folder, "platform"), redis_url=f"{server.url}/1", api_keys=API_KEYS) as platform,
    ):
        for story in STORIES:
            name = story.__name__ + suffix
            if not any([*STREAMS.glob(f"{name}.json"), *STREAMS.glob(f"{name}-*.json")]):
                save(name, story(service, platform))


if __name__ == "__main__":
    main(*sys.argv[1:])
