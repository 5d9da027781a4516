"""A logged-in person's side of the queue."""

from tests.support.api import ok
from tests.support.logins import guest, user


class Member:
    """With no `api_key`, a guest."""

    def __init__(self, api, api_key=None, **fields):
        device = user(api, api_key, **fields) if api_key else guest(api, **fields)
        self.api, self.token, self.login_id, self.id = api, device.token, device.id, device.person

    def enter(self, **fields):
        self.entry = ok(self.api.post("/v1/queue", {"rules": "classic"} | fields, self.token), 201)
        self.path = f"/v1/queue/{self.entry['id']}"
        return self

    def ask(self, **query):
        return ok(self.api.get(self.path, self.token, **query))

    def withdraw(self, **options):
        return self.api.delete(self.path, self.token, **options)

    def game(self):
        entry = self.ask(wait=60)
        assert entry["status"] == "matched"
        return ok(self.api.get(f"/v1/games/{entry['game_id']}", self.token))

    def games(self):
        return self.api.pages("/v1/me/games", self.token)
