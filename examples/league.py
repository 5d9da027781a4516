"""A platform in small: it logs two of its users in, seats them, and hears from the feed who won.

python league.py http://127.0.0.1:8099 API_KEY
"""

import sys

import httpx

url, api_key = sys.argv[1:]
USERS = [{"external_id": "user-17", "name": "Ada"}, {"external_id": "user-42", "name": "Grace"}]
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


def take_turn(login):
    """The user's own app does this, with one login for all their games and never the key."""
    game = call("GET", "/v1/me/games", login, my_turn=True, wait=30)["items"][0]
    call("POST", f"/v1/games/{game['id']}/moves", login, game["you"]["legal_moves"][0])


logins = {user["external_id"]: call("POST", "/v1/logins", api_key, user)["token"] for user in USERS}
options = {"rules": {"lives": 1}, "visibility": "private", "rematch": False}
final = call("POST", "/v1/games", api_key, {"players": USERS, **options})["game"]

for update in follow_feed():
    if update["subject"] != final["id"]:
        continue
    user_at = [player["external_id"] for player in update["data"]["players"]]
    for event in update["data"]["events"]:
        if event["type"] == "turn_started":
            print(f"{user_at[event['seat']]}, it is your turn.")
            take_turn(logins[user_at[event["seat"]]])
        elif event["type"] == "game_finished":
            print(f"{user_at[event['winner']]} won.")
            sys.exit()
