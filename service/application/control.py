"""Getting past a player who has gone, and letting others watch."""

from msgspec import Struct

from domain.game.commands import EndShares, Forfeit
from domain.views.view import View, view_of
from events.log.commit import Game, Receipt
from service.application.execute import Submission, execute
from service.application.retries import claim_receipt
from service.application.watching import latest_for
from service.auth import tokens
from service.auth.callers import Caller
from service.context import Context
from service.limits.churn import check_shares
from service.problems import Problem


class Share(Struct, frozen=True):
    """The token only watches, also a private game and its replay."""

    token: str


async def forfeit(
    context: Context, game_id: str, caller: Caller, player_id: int, receipt: Receipt | None
) -> View:
    def submission_for(game: Game) -> Submission:
        caller.check_alive(game.state)
        if caller.player_in(game.state) == player_id:
            raise Problem("forbidden", "A player cannot forfeit their own seat; resign instead.")
        return Submission(Forfeit(player_id), caller.sender_in(game.state), receipt)

    game = await execute(context.store, game_id, submission_for)
    return view_of(game.state, caller.viewer_of(game.state))


async def make_share(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> Share:
    game = await latest_for(context, game_id, caller)
    check_shares(game.state)
    # There is no version to hold the receipt, and a retry must not undo an ending of the shares.
    subject = await claim_receipt(context.store, receipt, tokens.share_subject(game.state))
    return Share(tokens.token_for(game, subject))


async def end_shares(context: Context, game_id: str, caller: Caller, receipt: Receipt | None) -> None:
    def submission_for(game: Game) -> Submission:
        if not game.version_made_with(receipt):
            check_shares(game.state)
        return Submission(EndShares(), caller.sender_in(game.state), receipt)

    await execute(context.store, game_id, submission_for)
