"""Joining, leaving, starting and aborting, and replacing a player's token."""

from msgspec import Struct

from domain.deciding.lobby import seat_of
from domain.game.commands import Abort, Join, Leave, ReplaceToken, Sender, Start
from domain.game.options import Entrant
from domain.views.view import View, Viewer, view_of
from events.log.commit import Game, Receipt
from service.application.execute import Submission, execute
from service.application.rated import check_rated_seat
from service.application.seating import register_rated, token_handed_to, with_person
from service.auth import tokens
from service.auth.callers import HOSTS, Caller
from service.context import Context
from service.limits.churn import check_comings_and_goings, check_joins, check_new_tokens
from service.problems import Problem


class Joined(Struct, frozen=True):
    """`game` is the new player's view. For a bot it is a spectator's, and `token` is null, as for a login."""

    game: View
    id: int
    seat: int
    token: str | None


class NewToken(Struct, frozen=True):
    token: str


async def join_game(
    context: Context, game_id: str, caller: Caller, entrant: Entrant, receipt: Receipt | None
) -> Joined:
    store = context.store
    seated = await with_person(store, caller.tenant, entrant)
    is_self = entrant.person is not None

    def submission_for(game: Game) -> Submission:
        state, sender = game.state, caller.sender_in(game.state)
        caller.check_alive(state)
        if is_self and caller.player_in(state) is not None:
            return Submission(None, sender, receipt)
        if entrant.bot:
            caller.check_role(("player", *HOSTS) if state.options.forfeits else HOSTS, state)
        elif state.options.visibility != "public" or caller.role == "share":
            caller.check_role(("invite", *HOSTS), state)
        if entrant.external_id is not None and not is_self:
            context.door.check_role(caller, ("key",), game)
        if not game.version_made_with(receipt):
            check_joins(state, by_host=sender.by != "player")
            if state.rated and state.status == "waiting":
                check_rated_seat(seated, [player.person for player in state.players])
        return Submission(Join(seated), sender if entrant.bot else Sender(sender.by), receipt)

    known = store.journal.recall(game_id)
    if known and not caller.is_any_of(HOSTS, known.state) and not known.version_made_with(receipt):
        await check_comings_and_goings(store.link, known.state, caller.address)
    game = await execute(store, game_id, submission_for)
    state = game.state
    seat = seat_of(state, caller.player_in(state)) if is_self else len(state.players) - 1
    player = state.players[seat]
    await register_rated(store, game, [player])
    view = view_of(state, Viewer(None if player.bot else player.id))
    return Joined(view, player.id, seat, token_handed_to(caller, game, player))


async def leave_game(
    context: Context, game_id: str, caller: Caller, player_id: int, receipt: Receipt | None
) -> None:
    def submission_for(game: Game) -> Submission:
        sender = caller.sender_in(game.state)
        # Leaving takes the caller's role away, and a retry must still get its answer.
        if not game.version_made_with(receipt):
            caller.check_alive(game.state)
            caller.check_role(("player", *HOSTS), game.state)
            if sender.by == "player" and sender.player != player_id:
                raise Problem("forbidden", "A player may remove only themselves; the host may remove anyone.")
        return Submission(Leave(player_id), sender, receipt)

    await execute(context.store, game_id, submission_for)


async def start_game(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> View:
    def submission_for(game: Game) -> Submission:
        caller.check_alive(game.state)
        if not game.state.options.forfeits:
            caller.check_role(HOSTS, game.state)
        return Submission(Start(), caller.sender_in(game.state), receipt)

    game = await execute(context.store, game_id, submission_for)
    return view_of(game.state, caller.viewer_of(game.state))


async def abort_game(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> View:
    game = await execute(
        context.store, game_id, lambda game: Submission(Abort(), caller.sender_in(game.state), receipt)
    )
    return view_of(game.state, caller.viewer_of(game.state))


async def replace_token(
    context: Context, game_id: str, caller: Caller, player_id: int, receipt: Receipt | None
) -> NewToken:
    def submission_for(game: Game) -> Submission:
        if not game.version_made_with(receipt):
            check_new_tokens(game.state)
        return Submission(ReplaceToken(player_id), caller.sender_in(game.state), receipt)

    game = await execute(context.store, game_id, submission_for)
    player = game.state.players[seat_of(game.state, player_id)]
    return NewToken(tokens.token_for(game, tokens.player_subject(player)))
