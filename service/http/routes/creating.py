"""Creating a game."""

import secrets

from msgspec import Struct

from domain.game.commands import Create, Sender
from domain.game.options import BotDelay, Deal, Metadata, Options, Seed, TableSize, TurnSeconds, Visibility
from domain.rules.custom_rules import MOST_PLAYERS, CustomRules, apply_overrides, resolve_rules
from domain.rules.presets import CLASSIC
from domain.views.view import SPECTATOR, View, view_of
from events.log.commit import first_version, new_origin
from service.application.retries import store_once
from service.auth import tokens
from service.http.endpoint import Operation
from service.http.replies import Reply, created_at
from service.http.request import Call
from service.http.routes.parameters import NewPlayer
from service.telemetry import metrics

OPEN_TABLE_SIZE = 8


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    """`max_players` defaults to the number of `players`, or to 8 if they are too few to start."""

    rules: str | CustomRules = CLASSIC.base
    players: tuple[NewPlayer, ...] = ()
    max_players: TableSize | None = None
    visibility: Visibility = "unlisted"
    turn_seconds: TurnSeconds | None = None
    bot_delay_ms: BotDelay = 0
    metadata: Metadata = {}
    seed: Seed | None = None
    deal: Deal | None = None


class PlayerToken(Struct, frozen=True):
    """A bot's `token` is null."""

    id: int
    seat: int
    token: str | None


class CreatedGame(Struct, frozen=True):
    game: View
    host_token: str
    invite_token: str
    players: list[PlayerToken]


@Operation(
    "POST",
    "/v1/games",
    callers=("spectator", "key"),
    body=NewGame,
    examples={
        "against_bots": {
            "rules": "french",
            "players": [{"name": "Ada"}, {"bot": "expert"}, {"bot": "greedy"}],
        },
        "open_table": {"players": [{"name": "Ada"}], "max_players": 4, "visibility": "public"},
        "custom_rules": {
            "rules": {"base": "italian", "lives": 4, "cards": {"7": {"add": [7], "turn": "skip"}}}
        },
    },
    status=201,
    answer=CreatedGame,
    errors=("invalid_rules",),
    idempotent=True,
)
async def create_game(call: Call) -> Reply:
    """Create a game

    It starts as soon as its table is full. A service with API keys needs one here.
    """
    tenant, caller = call.tenant()
    request = await call.body(NewGame)
    if any(player.external_id for player in request.players):
        call.check_key(caller)
    receipt = call.receipt(caller, request)
    store, made = call.store, {}

    async def make(game_id: str) -> bool:
        sender = Sender("key" if caller.role == "key" else "host")
        game = first_version(game_id, new_origin(tenant), _command(request), sender, store.clock.now())
        if stored := await store.streams.create(game, receipt):
            made[game_id] = game
            store.journal.remember(game)
            metrics.versions_by(sender.by).inc()
        return stored

    game_id = await store_once(store, receipt, make)
    game = made.get(game_id) or await store.journal.load_at(game_id, 1)
    players = [
        PlayerToken(p.id, seat, tokens.first_token(game, p)) for seat, p in enumerate(game.state.players)
    ]
    host, invite = tokens.token_for(game, tokens.HOST), tokens.token_for(game, tokens.INVITE)
    return created_at(game.id, CreatedGame(view_of(game.state, SPECTATOR), host, invite, players))


def new_seed() -> str:
    return secrets.token_hex(32)


def _command(request: NewGame) -> Create:
    entrants = tuple(player.entrant(f"/players/{index}") for index, player in enumerate(request.players))
    fewest = apply_overrides(request.rules).min_players
    default_size = (
        min(len(entrants), MOST_PLAYERS) if len(entrants) >= fewest else max(OPEN_TABLE_SIZE, fewest)
    )
    size = request.max_players or default_size
    return Create(
        rules=resolve_rules(request.rules, size),
        options=Options(
            size, request.visibility, request.turn_seconds, request.bot_delay_ms, request.metadata
        ),
        players=entrants,
        seed=request.seed or new_seed(),
        prearranged=request.seed is not None or request.deal is not None,
        deal=request.deal,
    )
