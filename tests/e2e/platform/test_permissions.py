"""Every route with every credential. The table is written from the manual, not from the routes."""

from dataclasses import dataclass, field

import pytest

from service.http.openapi.operations import OPERATIONS
from tests.support.api import ok, people, refusal
from tests.support.tenants import ACME, ACME_NEXT, BETA

HOSTS = {"host", "key"}
PLAYERS = {"player", "rival"}
HOLDERS = {"invite", *PLAYERS, *HOSTS}
ANYONE = {"none", *HOLDERS}
KEY = {"key"}
CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 409: "game_not_over"}


@dataclass
class Case:
    """`allowed` may send it to a game in `status`, and `if_open` may too on a service with no keys."""

    allowed: set
    status: str = "active"
    body: dict | None = None
    query: dict = field(default_factory=dict)
    if_public: set = field(default_factory=set)
    if_open: set = field(default_factory=set)
    too_early: set = field(default_factory=set)


LINKED = {"name": "Eve", "external_id": "eve"}
CASES = {
    "create_game": [Case(KEY, body={}, if_open={"none"}), Case(KEY, body={"players": [LINKED]})],
    "list_games": [Case(KEY, if_open={"none"}), Case(KEY, query={"external_id": "eve"})],
    "get_game": [Case(ANYONE), Case(ANYONE, query={"version": 1}), Case(ANYONE, "over", query={"reveal": 1})],
    "erase_game": [Case(HOSTS, "over"), Case(KEY, too_early={"host"})],
    "make_move": [Case(PLAYERS, body={"type": "say", "text": "hello"})],
    "list_events": [Case(ANYONE)],
    "stream_game": [Case(ANYONE, "over")],
    "create_ticket": [Case(HOLDERS)],
    "join_game": [
        Case({"invite", *HOSTS}, "waiting", {"name": "Eve"}, if_public=ANYONE),
        Case(HOSTS, "waiting", {"bot": "greedy"}),
        Case(KEY, "waiting", LINKED),
    ],
    "leave_game": [Case({"player", *HOSTS}, "waiting")],
    "start_game": [Case(HOSTS, "waiting")],
    "abort_game": [Case(HOSTS, "waiting"), Case(KEY)],
    "rematch": [Case(PLAYERS, "over")],
    "get_summary": [Case(ANYONE)],
    "export_record": [Case(ANYONE, "over"), Case(set(), too_early=ANYONE)],
    "import_record": [Case(KEY, "over", if_open={"none"})],
    "replace_token": [Case(KEY)],
    "get_feed": [Case(KEY, query={"limit": 1})],
    "create_webhook": [Case(KEY)],
    "list_webhooks": [Case(KEY)],
    "delete_webhook": [Case(KEY)],
}
FOR_EVERYONE = {"get_rules", "check_health", "check_readiness"}


class Walk:
    def __init__(self, api, is_open, visibility, webhook_url):
        self.api, self.is_open, self.visibility, self.webhook_url = api, is_open, visibility, webhook_url
        self.key = None if is_open else ACME
        self.elsewhere = api.create(self.key, players=people(2))

    def table(self, status):
        """A game, and each credential by name."""
        game = self.api.create(self.key, players=people(3), max_players=4, visibility=self.visibility)
        ok(self.api.delete(f"{game.path}/players/3", game.host), 204)
        if status != "waiting":
            ok(self.api.post(f"{game.path}/start", None, game.host))
        if status == "over":
            ok(game.move(1, {"type": "resign"}))
        return game, {
            **{"none": None, "invite": game.invite, "host": game.host},
            **dict(zip(["player", "rival", "dead"], game.tokens, strict=True)),
            **{"key": ACME, "second key": ACME_NEXT, "other tenant": BETA},
            **{"made up": "0123456789abcdef", "tampered": game.tokens[0].replace("player.1", "player.2")},
            **{"other game's player": self.elsewhere.tokens[0], "other game's host": self.elsewhere.host},
            "ticket": ok(self.api.post(f"{game.path}/tickets", None, game.tokens[0]), 201)["ticket"],
        }

    def expected(self, name, operation, case, who):
        is_key = who in ("key", "second key", "other tenant") and not self.is_open
        role = "key" if is_key else who if who in ANYONE - KEY | {"dead"} else "stranger"
        allowed = case.allowed | (case.if_public if self.visibility == "public" else set())
        is_others = is_key and who == "other tenant" and "{" in operation.path
        if name in FOR_EVERYONE:
            return 200
        if is_others:
            return 404
        if "{id}" not in operation.path:
            return operation.status if role in (case.if_open if self.is_open else allowed) else 401
        if role in ("none", "stranger") and self.visibility == "private":
            return 404
        if role in allowed:
            return operation.status
        if role in case.too_early:
            return 409
        # Nobody has a key on an open service, so to need one is not a matter of the wrong role.
        may_join = role not in PLAYERS or self.visibility == "public"
        needs_key = name == "replace_token" or (name == "join_game" and allowed == KEY and may_join)
        return 401 if role in ("none", "stranger", "dead") or (self.is_open and needs_key) else 403

    def send(self, name, operation, case, game, credential):
        body, webhook_id = case.body, "none"
        if name == "import_record":
            body = ok(self.api.get(f"{game.path}/record", game.host))
        elif name == "create_webhook":
            body = {"url": self.webhook_url, "events": ["player_left"]}
        elif name == "delete_webhook" and self.key:
            webhook_id = ok(self.api.post("/v1/webhooks", {"url": self.webhook_url}, ACME), 201)["id"]
        path = operation.path.format(id=game.id, player_id=1, webhook_id=webhook_id)
        answer = self.api.request(operation.method, path, body, credential, **case.query)
        if name == "create_webhook" and answer.is_success:
            self.api.delete(f"/v1/webhooks/{answer.json()['id']}", credential)
        elif name == "delete_webhook" and self.key:
            assert self.api.delete(path, ACME).status_code == (404 if answer.is_success else 204)
        return answer


def test_the_table_names_every_route():
    assert CASES.keys() | FOR_EVERYONE == {operation.name for operation in OPERATIONS}


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
@pytest.mark.parametrize("kind", ["service", "platform"], ids=["open", "keyed"])
def test_each_credential_can_do_just_what_it_may(request, new_receiver, kind, visibility):
    api = request.getfixturevalue(kind)
    walk = Walk(api, kind == "service", visibility, new_receiver().url)
    documented = ok(api.get("/openapi.json"))["paths"]
    faults = []
    for operation in OPERATIONS:
        name = operation.name
        for case in [Case(ANYONE)] if name in FOR_EVERYONE else CASES[name]:
            game, credentials = walk.table(case.status)
            for who in credentials:
                before = game.view()
                answer = walk.send(name, operation, case, game, credentials[who])
                expected = walk.expected(name, operation, case, who)
                if answer.status_code != expected:
                    faults.append(f"{name} {case.body or case.query} by {who}: {answer}, not {expected}")
                elif str(expected) not in documented[operation.path][operation.method.lower()]["responses"]:
                    faults.append(f"{name} does not document {expected}")
                elif answer.is_error:
                    assert refusal(answer) == (expected, CODES[expected])
                    assert game.view() == before
                if answer.is_success and operation.method != "GET":
                    game, credentials = walk.table(case.status)
    assert faults == []


def test_a_private_or_foreign_game_is_answered_just_as_a_missing_one(new_tenant, hub):
    owner, other = new_tenant(), new_tenant()
    game = owner.create(visibility="private")
    missing = hub.get(f"/v1/games/{'0' * 26}")
    assert refusal(missing) == (404, "not_found")
    for credential in (None, "made-up", other.key):
        assert hub.get(game.path, credential).content == missing.content
