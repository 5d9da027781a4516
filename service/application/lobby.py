"""Joining, leaving, starting and aborting, and replacing a player's token."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.deciding.lobby import seat_of
from domain.game.commands import Abort, Join, Leave, ReplaceToken, Sender, Start
from domain.game.options import BOT_NAMES, Entrant, ExternalId, Name, is_visible, read_bot_name
from domain.views.view import View, Viewer, view_of
from events.log.commit import Game, Receipt
from service.application.execute import Submission, execute, submit
from service.auth import tokens
from service.auth.callers import HOSTS, Caller
from service.context import Context
from service.limits.churn import check_comings_and_goings, check_joins, check_new_tokens
from service.problems import Problem


class NewPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    """A person has a `name`. A bot has `bot`, and a `name` if you like. `external_id` needs the API key."""

    name: Name | None = None
    bot: Annotated[str, Meta(description=f"One of {', '.join(BOT_NAMES)}.")] | None = None
    external_id: ExternalId | None = None

    def entrant(self, pointer: str = "") -> Entrant:
        bot = read_bot_name(self.bot or "")
        if self.bot is not None and bot is None:
            raise Problem(
                "invalid_request",
                f"bot must be one of {', '.join(BOT_NAMES)}.",
                f"{pointer}/bot",
                params={"allowed": BOT_NAMES},
            )
        name = self.name or (f"{bot.capitalize()} bot" if bot else "")
        if not is_visible(name):
            raise Problem("invalid_request", "A player needs a name that is not blank.", f"{pointer}/name")
        return Entrant(name, bot, self.external_id)


class Joined(Struct, frozen=True):
    """`game` is the new player's view. For a bot it is a spectator's, and `token` is null."""

    game: View
    id: int
    seat: int
    token: str | None


class NewToken(Struct, frozen=True):
    token: str


async def join_game(
    context: Context, game_id: str, caller: Caller, entrant: Entrant, receipt: Receipt | None
) -> Joined:
    def submission_for(game: Game) -> Submission:
        caller.check_alive(game.state)
        if entrant.bot:
            caller.check_role(HOSTS)
        elif game.state.options.visibility != "public":
            caller.check_role(("invite", *HOSTS))
        if entrant.external_id is not None:
            context.door.check_role(caller, ("key",))
        if not game.version_made_with(receipt):
            check_joins(game.state, by_host=caller.role in HOSTS)
        return Submission(Join(entrant), Sender(caller.sender.by), receipt)

    known = context.store.journal.recall(game_id)
    if known and caller.role not in HOSTS and not known.version_made_with(receipt):
        await check_comings_and_goings(context.store.link, known.state, caller.address)
    game = await execute(context.store, game_id, submission_for)
    seat, player = len(game.state.players) - 1, game.state.players[-1]
    view = view_of(game.state, Viewer(None if player.bot else player.id))
    return Joined(view, player.id, seat, tokens.first_token(game, player))


async def leave_game(
    context: Context, game_id: str, caller: Caller, player_id: int, receipt: Receipt | None
) -> None:
    def submission_for(game: Game) -> Submission:
        # Leaving kills the token, and a retry must still get its answer.
        if not game.version_made_with(receipt):
            caller.check_alive(game.state)
        if caller.player_id not in (None, player_id):
            raise Problem("forbidden", "A player may remove only themselves; the host may remove anyone.")
        return Submission(Leave(player_id), caller.sender, receipt)

    await execute(context.store, game_id, submission_for)


async def start_game(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> View:
    game = await submit(context.store, game_id, caller, Start(), receipt)
    return view_of(game.state, caller.viewer)


async def abort_game(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> View:
    game = await submit(context.store, game_id, caller, Abort(), receipt)
    return view_of(game.state, caller.viewer)


async def replace_token(
    context: Context, game_id: str, caller: Caller, player_id: int, receipt: Receipt | None
) -> NewToken:
    def submission_for(game: Game) -> Submission:
        if not game.version_made_with(receipt):
            check_new_tokens(game.state)
        return Submission(ReplaceToken(player_id), caller.sender, receipt)

    game = await execute(context.store, game_id, submission_for)
    player = game.state.players[seat_of(game.state, player_id)]
    return NewToken(tokens.token_for(game, tokens.player_subject(player)))
