"""Creating and erasing a game."""

import secrets

from msgspec import Struct

from domain.deciding.lobby import check_over
from domain.game.commands import Create, Sender
from domain.game.options import BotDelay, Deal, Metadata, Options, Seed, TableSize, TurnSeconds, Visibility
from domain.rules.custom_rules import MOST_PLAYERS, CustomRules, apply_overrides, resolve_rules
from domain.rules.presets import CLASSIC
from domain.views.view import SPECTATOR, View, view_of
from events.log.commit import Game, Receipt, first_version, new_origin
from events.log.errors import NoSuchGame
from events.redis import keys
from service.application.lobby import NewPlayer
from service.application.retries import receipted_game, store_once
from service.auth import tokens
from service.auth.callers import Caller
from service.context import Context
from service.problems import Problem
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


async def create_game(context: Context, caller: Caller, new: NewGame, receipt: Receipt | None) -> CreatedGame:
    if any(player.external_id for player in new.players):
        context.door.check_role(caller, ("key",))
    store, made = context.store, {}

    async def make(game_id: str) -> bool:
        context.bounds.check_keeping_up(caller.tenant)
        sender = Sender("key" if caller.role == "key" else "host")
        game = first_version(game_id, new_origin(caller.tenant), _command(new), sender, store.clock.now())
        if stored := await store.journal.create(game, receipt):
            made[game_id] = game
            metrics.versions_by(sender.by).inc()
        return stored

    game_id = await store_once(store, receipt, make)
    return _created(made.get(game_id) or await store.journal.load_at(game_id, 1))


async def erase_game(
    context: Context, game_id: str, caller: Caller | None, receipt: Receipt | None, expected: set[str] | None
) -> None:
    """With no caller the game is already gone, and only the retry of its erasure succeeds.

    With `expected`, its latest commit must be one of those.
    """

    def check_expected(latest: Game) -> None:
        if expected is not None and latest.commit.id not in expected:
            detail = f"The game is at version {latest.version}, which If-Match does not name; fetch it again."
            raise Problem("precondition_failed", detail, "/If-Match", params={"version": latest.version})

    store = context.store
    try:
        if caller is None:
            raise NoSuchGame
        game = await store.journal.load(game_id)
    except NoSuchGame:
        if keys.is_game_id(game_id) and await receipted_game(store, keys.partition_of(game_id), receipt):
            return
        raise
    if caller.role != "key":
        check_over(game.state)
    check_expected(game)
    await store.journal.erase(game, receipt, recheck=check_expected)


def new_seed() -> str:
    return secrets.token_hex(32)


def _command(new: NewGame) -> Create:
    entrants = tuple(player.entrant(f"/players/{index}") for index, player in enumerate(new.players))
    fewest = apply_overrides(new.rules).min_players
    default_size = (
        min(len(entrants), MOST_PLAYERS) if len(entrants) >= fewest else max(OPEN_TABLE_SIZE, fewest)
    )
    size = new.max_players or default_size
    return Create(
        rules=resolve_rules(new.rules, size),
        options=Options(size, new.visibility, new.turn_seconds, new.bot_delay_ms, new.metadata),
        players=entrants,
        seed=new.seed or new_seed(),
        prearranged=new.seed is not None or new.deal is not None,
        deal=new.deal,
    )


def _created(game: Game) -> CreatedGame:
    players = [
        PlayerToken(player.id, seat, tokens.first_token(game, player))
        for seat, player in enumerate(game.state.players)
    ]
    host, invite = tokens.token_for(game, tokens.HOST), tokens.token_for(game, tokens.INVITE)
    return CreatedGame(view_of(game.state, SPECTATOR), host, invite, players)
