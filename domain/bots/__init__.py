"""The built-in opponents. Each is given its seat's view and nothing else."""

from typing import assert_never

from domain.bots.expert import expert
from domain.bots.greedy import greedy
from domain.game.commands import ListedMove, Play
from domain.game.state import State
from domain.rules.milestones import cost_to_player
from domain.rules.shuffle import Dice
from domain.views.view import View, Viewer, view_of


def bot_move(state: State, seat: int) -> ListedMove:
    player = state.players[seat]
    view = view_of(state, Viewer(player.id))
    assert player.bot and view.you and view.turn
    match player.bot:
        case "random":
            # Keyed by turn, not version, so that table talk cannot change a seeded game.
            dice = Dice(state.seed, f"bot:{view.turn.number}:{seat}")
            moves = _clear_of_milestones(view.you.legal_moves, view)
            return moves[dice.below(len(moves))]
        case "greedy":
            return greedy(view)
        case "expert":
            return expert(view)
        case _:
            assert_never(player.bot)


def _clear_of_milestones(moves: list[ListedMove], view: View) -> list[ListedMove]:
    """Where some play costs nothing, all but those that would pay for a milestone."""
    if not view.rules.milestones:
        return moves
    totals = {move.announce or 0 for move in moves if isinstance(move, Play)}
    costly = {total for total in totals if cost_to_player(view.rules, view.total, total)}
    shunned = {total for total in costly if total <= view.rules.limit} if costly < totals else set()
    return [move for move in moves if not (isinstance(move, Play) and move.announce in shunned)]
