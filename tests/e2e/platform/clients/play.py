"""Plays a game through a client made by openapi-python-client: python play.py URL API_KEY"""

import sys
from typing import TypeVar
from uuid import uuid4

from ninetynine_client import AuthenticatedClient, models
from ninetynine_client.api.games import create_game, get_game
from ninetynine_client.api.platform import get_feed
from ninetynine_client.api.play import make_move, stream_game
from ninetynine_client.api.replay import export_record, import_record

T = TypeVar("T")


def ok(answer: T | models.ProblemDocument | None) -> T:
    assert answer is not None and not isinstance(answer, models.ProblemDocument), answer
    return answer


def client_for(credential: str | None) -> AuthenticatedClient:
    assert credential
    return AuthenticatedClient(sys.argv[1], credential, httpx_args={"trust_env": False})


platform = client_for(sys.argv[2])
players = [models.NewPlayer(name="Ada", external_id="ada"), models.NewPlayer(bot="greedy")]
created = ok(create_game.sync(client=platform, body=models.NewGame("french", players, seed="typed")))
ada = client_for(created.players[0].token)

game = ok(get_game.sync(created.game.id, client=ada, wait=30))
while game.status is models.Status.ACTIVE:
    assert game.you
    move = game.you.legal_moves[0]
    game = ok(make_move.sync(game.id, client=ada, body=move, wait=30, idempotency_key=str(uuid4()))).game

refused = make_move.sync(game.id, client=ada, body=models.Resign())
assert isinstance(refused, models.ProblemDocument) and refused.code == "game_not_active"
streamed = stream_game.sync(game.id, client=ada)
assert isinstance(streamed, str) and "event: end" in streamed
record = ok(export_record.sync(game.id, client=ada))
assert ok(import_record.sync(client=platform, body=record)).game.winner == game.winner

for item in ok(get_feed.sync(client=platform, limit=1000)).items:
    for event in item.data.events:
        if isinstance(event, models.GameFinished):
            print(item.subject, event.winner)
