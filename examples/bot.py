"""Joins a game of 99 and plays it out: python bot.py http://127.0.0.1:8099/v1/games/ID [INVITE_TOKEN]"""

import json
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(path, token, body=None):
    # Every try carries the same key, so a request whose answer was lost is not carried out twice.
    headers = {"Idempotency-Key": str(uuid.uuid4())} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = Request(sys.argv[1] + path, body and json.dumps(body).encode(), headers)
    for pause in (0.5, 1, 2, 4, 8, 15, 30, 30):
        try:
            with urlopen(request, timeout=40) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code == 409 and path.startswith("/moves"):
                return None  # Overtaken by another player or the clock.
            if error.code < 500 and error.code != 429:
                sys.exit(error.read().decode())
        except (OSError, HTTPException):
            pass
        time.sleep(pause)
    sys.exit(f"No answer from {sys.argv[1]}.")


joined = call("/players", sys.argv[2] if sys.argv[2:] else None, {"name": "Example bot"})
game, token = joined["game"], joined["token"]
while game["status"] in ("waiting", "active"):
    # Keeps the total low, under any rules: each listed play says what total it would make.
    move = min(game["you"]["legal_moves"], key=lambda move: move.get("announce", -9999), default=None)
    moved = move and call("/moves?wait=30", token, move)
    game = moved["game"] if moved else call("?wait=30", token)
print("I won." if game["winner"] == game["you"]["seat"] else "I did not win.")
