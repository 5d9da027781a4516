"""A platform in small: it seats two of its users, and hears from the feed whose turn it is and who won.

python league.py http://127.0.0.1:8099 API_KEY
"""

import sys
from uuid import uuid4

import httpx

url, api_key = sys.argv[1:]
USERS = {"user-17": "Ada", "user-42": "Grace"}
http = httpx.Client(base_url=url, timeout=40)


def call(method, path, credential, body=None, **query):
    headers = {"Authorization": f"Bearer {credential}"}
    answer = http.request(method, path, json=body, params=query, headers=headers)
    if answer.is_error:
        sys.exit(answer.json()["detail"])
    return answer.json()


def follow_feed():
    """A real platform stores the cursor with the effects of each page, and starts from it next time."""
    position = {}
    while True:
        page = call("GET", "/v1/feed", api_key, wait=30, **position)
        yield from page["items"]
        position = {"cursor": page["next"]}


def take_turn(game_id, token):
    """The user's own app does this, with their token and never the key."""
    game = call("GET", f"/v1/games/{game_id}", token)
    call("POST", f"/v1/games/{game_id}/moves", token, game["you"]["legal_moves"][0])


match = str(uuid4())
players = [{"name": name, "external_id": user} for user, name in USERS.items()]
options = {"rules": {"lives": 1}, "visibility": "private", "metadata": {"match": match}}
created = call("POST", "/v1/games", api_key, {"players": players, **options})
tokens = {user: player["token"] for user, player in zip(USERS, created["players"], strict=True)}

for update in follow_feed():
    data = update["data"]
    if data["metadata"].get("match") != match:
        continue
    user_at = {player["seat"]: player["external_id"] for player in data["players"]}
    for event in data["events"]:
        if event["type"] == "turn_started":
            print(f"{user_at[event['seat']]}, it is your turn.")
            take_turn(update["subject"], tokens[user_at[event["seat"]]])
        elif event["type"] == "game_finished":
            print(f"{user_at[event['winner']]} won.")
            sys.exit()
