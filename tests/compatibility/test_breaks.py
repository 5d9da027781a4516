"""The comparison of OpenAPI documents, tried on edits of the first release's."""

import pytest

from tests.compatibility.copies import read_copy
from tests.compatibility.operations import breaks
from tests.support.releases import RELEASES

GONE = object()
STRING, NULL = {"type": "string"}, {"type": "null"}
STATUS = {"$ref": "#/components/schemas/Status"}
LIST, CREATE = "paths /v1/games get", "paths /v1/games post"
MOVE, VIEW = "paths /v1/games/{id}/moves post", "paths /v1/games/{id} get"
HOOK, SCHEMA = "webhooks game_updated post", "components schemas"
NEW_GAME = f"{SCHEMA} NewGame properties"


def breaks_after(place, value):
    """`place` is the keys that lead to the edit, between spaces. In a list, + appends."""
    old, new = (read_copy(RELEASES[0], "openapi") for _ in range(2))
    holder, (*path, last) = (
        new,
        (int(key) if key.isdigit() and len(key) < 3 else key for key in place.split()),
    )
    for key in path:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    elif last == "+":
        holder.append(value)
    else:
        holder[last] = value
    return breaks(old, new)


BREAKS = [
    (LIST, GONE, "list_games is gone"),
    (f"{LIST} operationId", "games", "list_games has another id"),
    (f"{SCHEMA} Health", GONE, "the schema Health is gone"),
    ("components securitySchemes hostToken", GONE, "the scheme hostToken is gone or changed"),
    (f"{LIST} security", [{"apiKey": []}], "list_games no longer takes the credential none"),
    (f"{MOVE} security", [{"hostToken": []}], "make_move no longer takes the credential playerToken"),
    ("security 2", GONE, "join_game no longer takes the credential playerToken"),
    (f"{LIST} parameters 0", GONE, "list_games query status is gone"),
    (f"{LIST} parameters 0 required", True, "list_games query status is now required"),
    (
        f"{LIST} parameters +",
        {"name": "a", "in": "query", "required": True},
        "list_games query a is now required",
    ),
    (
        f"{LIST} parameters 0 schema",
        {"type": "array", "items": STRING | {"enum": ["active"]}},
        "list_games query status is no longer string",
    ),
    (f"{LIST} parameters 0 schema", {"type": "array", "items": STATUS, "minItems": 2}, "status is no longer"),
    (f"{LIST} parameters 2 schema minimum", 2, "list_games query limit has a tighter minimum"),
    (f"{LIST} parameters 2 schema default", 10, "list_games query limit has another default"),
    (f"{LIST} parameters 3 schema pattern", "^a", "list_games query cursor has a tighter pattern"),
    (f"{LIST} parameters 3 schema enum", ["a"], "list_games query cursor now takes only listed values"),
    (f"{LIST} requestBody", {"required": True}, "list_games now requires a body"),
    (f"{CREATE} requestBody", GONE, "create_game body is no longer application/json"),
    (f"{NEW_GAME} seed", GONE, "NewGame.seed is gone"),
    (f"{NEW_GAME} seed anyOf 0 maxLength", 10, "NewGame.seed has a tighter maxLength"),
    (f"{NEW_GAME} seed anyOf 1", GONE, "NewGame.seed is no longer null"),
    (f"{SCHEMA} NewGame required", ["seed"], "NewGame.seed is now required"),
    (f"{SCHEMA} Metadata additionalProperties", False, "Metadata now takes only listed fields"),
    (f"{SCHEMA} Move oneOf 5", GONE, "make_move body is no longer object resign"),
    (f"{SCHEMA} Status enum 0", GONE, "Status lost the value 'aborted'"),
    (f"{SCHEMA} LossReason enum", ["no_safe_card"], "LossReason lost the value"),
    (f"{SCHEMA} Event oneOf 0", GONE, "is no longer object game_created"),
    (f"{SCHEMA} PlayerView properties name", GONE, "PlayerView.name is gone"),
    (f"{SCHEMA} Snapshot properties game", GONE, "Snapshot.game is gone"),
    (f"{SCHEMA} Joined required 1", GONE, "Joined.id may now be missing"),
    (f"{SCHEMA} Joined properties id", STRING, "Joined.id is no longer integer"),
    (f"{SCHEMA} ListedGame properties created_at format", GONE, "ListedGame.created_at lost its format"),
    (f"{SCHEMA} CreatedGame properties host_token", {"anyOf": [STRING, NULL]}, "host_token may now be null"),
    (f"{SCHEMA} NewToken properties token type", ["string", "null"], "NewToken.token may now be null"),
    (f"{VIEW} responses 304", GONE, "get_game 304 is gone"),
    (f"{VIEW} responses 200 headers ETag", GONE, "get_game 200 header ETag is gone"),
    (f"{MOVE} responses 409 description", "`stale_turn`", "make_move 409 lost the code not_your_turn"),
    (HOOK, GONE, "receive_webhook is gone"),
    (f"{HOOK} parameters 0", GONE, "receive_webhook header webhook-id is gone"),
    (f"{HOOK} parameters 0 required", False, "receive_webhook header webhook-id may now be missing"),
    (f"{HOOK} requestBody content", {}, "receive_webhook body is no longer application/cloudevents+json"),
]

ADDITIONS = [
    ("paths /v1/games put", {"operationId": "put_games", "responses": {}}),
    ("components securitySchemes other", {"type": "http", "scheme": "bearer"}),
    (f"{LIST} security", [{}, {"apiKey": []}, {"other": []}]),
    (f"{LIST} parameters +", {"name": "a", "in": "query", "schema": STRING}),
    (f"{LIST} parameters 0 schema", {"type": "array", "items": STATUS}),
    (f"{LIST} parameters 2 schema minimum", 0),
    (f"{LIST} responses 403", {"description": "`forbidden`"}),
    (f"{LIST} responses 401 description", "`unauthorized`, `expired`"),
    (f"{NEW_GAME} colour", STRING),
    (f"{NEW_GAME} seed anyOf +", {"type": "integer"}),
    (f"{SCHEMA} NewWebhook required", []),
    (f"{SCHEMA} Status enum +", "paused"),
    (f"{SCHEMA} View properties colour", {"anyOf": [STRING, NULL]}),
    (f"{SCHEMA} View required +", "colour"),
    (f"{SCHEMA} Event oneOf +", {"type": "object", "properties": {"type": STRING | {"const": "paused"}}}),
]


@pytest.mark.parametrize(("place", "value", "said"), BREAKS, ids=[said for *_, said in BREAKS])
def test_a_break_is_named(place, value, said):
    assert said in "\n".join(breaks_after(place, value))


@pytest.mark.parametrize(("place", "value"), ADDITIONS, ids=[place for place, _ in ADDITIONS])
def test_an_addition_is_no_break(place, value):
    assert breaks_after(place, value) == []
