"""A person's side of the API."""

from secrets import token_hex

from tests.support.api import ok

ME = {"me": True}


class Device:
    """One login, from the answer that made it."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id, self.token, self.person = created["id"], created["token"], created["person"]["id"]
        self.external_id = created["person"].get("external_id")

    @property
    def seat(self):
        """What the key sends to seat this person."""
        return {"name": self.created["person"]["name"], "external_id": self.external_id}

    def on(self, api):
        """The same login through another replica."""
        return Device(api, self.created)

    def another(self):
        return log_in(self.api, self.token)

    def log_out(self):
        ok(self.api.delete(f"/v1/logins/{self.id}", self.token), 204)

    def get(self, path, **options):
        return self.api.get(path, self.token, **options)

    def post(self, path, body=None, **options):
        return self.api.post(path, body, self.token, **options)

    def delete(self, path, **options):
        return self.api.delete(path, self.token, **options)

    def rename(self, name, **options):
        return self.api.request("PATCH", "/v1/me", {"name": name}, self.token, **options)

    def create(self, **fields):
        return self.api.create(self.token, **{"players": [ME]} | fields)

    def join(self, game, **fields):
        return ok(self.post(f"{game.path}/players", fields), 201)

    def view(self, game, **query):
        return ok(self.get(game.path, **query))

    def play(self, game):
        return ok(self.post(f"{game.path}/moves", self.view(game)["you"]["legal_moves"][0]))

    def resign(self, game):
        return ok(self.post(f"{game.path}/moves", {"type": "resign"}))

    def game_ids(self, **query):
        return [view["id"] for view in self.api.pages("/v1/me/games", self.token, **query)]


def log_in(api, credential, key=None, **fields):
    return Device(api, ok(api.post("/v1/logins", fields, credential, key=key), 201))


def guest(api, name="Ada", **options):
    return log_in(api, None, name=name, **options)


def user(api, api_key, name="Ada", **fields):
    """A platform's user whom no other test knows."""
    return log_in(api, api_key, name=name, external_id=f"user-{token_hex(8)}", **fields)
