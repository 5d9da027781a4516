"""A client that speaks only the public API."""

import json
import ssl
from contextlib import contextmanager

import httpx

# Loading the default certificates takes longer than most tests, and nothing here uses TLS.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refusal(response):
    """The status and code of a well-formed problem document."""
    assert response.headers.get("content-type") == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code and problem["detail"]
    return response.status_code, problem["code"]


def people(count):
    return [{"name": f"Player {number}"} for number in range(1, count + 1)]


class Api:
    """`token` is any credential, `key` an Idempotency-Key, and other keywords are the query."""

    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=70, trust_env=False, verify=_NO_CERTIFICATES)

    def close(self):
        self.http.close()

    def request(self, method, path, body=None, token=None, *, key=None, headers=None, **query):
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        return self.http.request(method, path, headers=_headers(token, key, headers), params=query, **content)

    def get(self, path, token=None, **options):
        return self.request("GET", path, None, token, **options)

    def post(self, path, body=None, token=None, **options):
        return self.request("POST", path, body, token, **options)

    def delete(self, path, token=None, **options):
        return self.request("DELETE", path, None, token, **options)

    def create(self, api_key=None, **fields):
        return GameClient(self, ok(self.post("/v1/games", fields, api_key), 201))

    def pages(self, path, token=None, **query):
        """Every item of a list."""
        page = ok(self.get(path, token, **query))
        items = page["items"]
        while page["next"] and page["items"]:
            page = ok(self.get(path, token, **query | {"cursor": page["next"]}))
            items += page["items"]
        return items

    @contextmanager
    def stream(self, path, token=None, last_id=None, **query):
        """Yields an iterator of {"event", "id", "data"}."""
        headers = _headers(token, None, {"Last-Event-ID": last_id} if last_id else None)
        with self.http.stream("GET", path, headers=headers, params=query) as response:
            assert response.status_code == 200, response.read()
            yield messages_of(response)


class GameClient:
    """One game, with the tokens that its creator was given. `tokens` goes by seat."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.host, self.invite = created["host_token"], created.get("invite_token")
        self.tokens = [player["token"] for player in created.get("players", [])]

    def on(self, api):
        """The same game through another replica."""
        other = GameClient(api, self.created)
        other.tokens = self.tokens
        return other

    def view(self, seat=None, **query):
        return ok(self.api.get(self.path, self._token(seat), **query))

    def events(self, seat=None, **query):
        return self.api.pages(f"{self.path}/events", self._token(seat), **query)

    def stream(self, seat=None, **options):
        return self.api.stream(f"{self.path}/stream", self._token(seat), **options)

    def move(self, seat, move, **options):
        return self.api.post(f"{self.path}/moves", move, self.tokens[seat], **options)

    def join(self, name, **fields):
        joined = ok(self.api.post(f"{self.path}/players", {"name": name, **fields}, self.invite), 201)
        self.tokens.append(joined["token"])
        return joined

    def step(self, choose=lambda moves: moves[0]):
        """Makes one listed move for the person on turn, and returns the answer."""
        seat = self.view()["turn"]["seat"]
        return ok(self.move(seat, choose(self.view(seat)["you"]["legal_moves"])))

    def play_out(self, choose=lambda moves: moves[0]):
        """Plays every seat, all of them people, and returns a spectator's last view."""
        view = self.view()
        while view["status"] == "active":
            seat = view["turn"]["seat"]
            view = ok(self.move(seat, choose(self.view(seat)["you"]["legal_moves"])))["game"]
        return self.view()

    def _token(self, seat):
        return self.host if seat is None else self.tokens[seat]


def _headers(token, key, others):
    headers = dict(others or {})
    if token is not None:
        headers["Authorization"] = f"Bearer {token}"
    if key is not None:
        headers["Idempotency-Key"] = key
    return headers


def messages_of(response):
    # Not iter_lines, which also splits at the Unicode line separators that chat may hold.
    pending = b""
    for chunk in response.iter_bytes():
        *messages, pending = (pending + chunk).split(b"\n\n")
        for message in messages:
            fields = dict(line.split(": ", 1) for line in message.decode().split("\n"))
            yield {"event": fields["event"], "id": fields.get("id"), "data": json.loads(fields["data"])}
