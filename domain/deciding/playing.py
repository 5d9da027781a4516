"""Playing a card."""

from domain.deciding.dealing import draw_card
from domain.deciding.table import Table
from domain.deciding.turns import give_turn, lose_life
from domain.game import events as e
from domain.game.commands import Play
from domain.game.state import State
from domain.refusal import Params, Refusal
from domain.rules.cards import Card, rank_of, read_card
from domain.rules.house_rules import FORGOTTEN_DRAW, effect_of
from domain.rules.rule_set import Effect, total_after


def play_card(table: Table, seat: int, play: Play) -> None:
    state = table.state
    card = _held_card(state, seat, play.card)
    effect = effect_of(card, state.rules, state.house_rule)
    if play.announce is None and state.rules.wrong_announcement == "lose_life":
        raise Refusal("announcement_required", "These rules ask you to announce the new total.", "/announce")
    value = _chosen_value(state, card, effect, play)
    _check_next_seat(state, seat, card, effect, play)
    total = total_after(state.total, effect, value, state.rules.floor)
    fault = _fault(state, total, play.announce)

    table.record(e.CardPlayed(seat, card, value, play.next_seat, play.announce, total))
    by_hand = state.is_under(FORGOTTEN_DRAW)
    replaced = (by_hand or state.rules.draw == "after") and not state.draw_blocked
    # After a loss no card is dealt until the loser has had their say on the house rule.
    if replaced and (by_hand or fault):
        table.record(e.DrawOwed(seat))
    if fault:
        table.record(e.PlayVoided(state.total))
        lose_life(table, seat, fault)
        return

    if effect.turn == "reverse":
        table.record(
            e.DirectionReversed("counterclockwise" if state.direction == "clockwise" else "clockwise")
        )
    if replaced and not by_hand:
        draw_card(table, seat)
    next_seat = table.state.seat_after(seat) if play.next_seat is None else play.next_seat
    if effect.turn == "skip":
        next_seat = table.state.seat_after(next_seat)
    give_turn(table, next_seat, rank_of(card) if effect.turn == "block_draw" else None)


def _held_card(state: State, seat: int, text: str) -> Card:
    card = read_card(text)
    if card is None:
        raise Refusal("invalid_request", "card must be a rank and a suit, such as AS or 10H.", "/card")
    if card not in state.hands[seat]:
        raise Refusal(
            "card_not_in_hand",
            f"You do not hold {card}; play a card from your hand.",
            "/card",
            params={"card": card},
        )
    if state.forced_rank is not None and state.forced_rank != rank_of(card):
        raise Refusal(
            "illegal_move",
            f"You must answer with your {state.forced_rank}.",
            "/card",
            params={"rank": state.forced_rank},
        )
    return card


def _chosen_value(state: State, card: Card, effect: Effect, play: Play) -> int | None:
    if play.value is not None and play.value not in (effect.add or (effect.set,)):
        raise Refusal(
            "illegal_move",
            f"{card} {_describe(effect)}; it is not worth {play.value}.",
            "/value",
            params={"card": card, "value": play.value, **_worth(effect)},
        )
    if not effect.add:
        return None
    if play.value is not None:
        return play.value
    if len(effect.add) == 1:
        return effect.add[0]
    if play.announce is None:
        raise Refusal(
            "value_required",
            f"{card} {_describe(effect)}; send value to say which.",
            "/value",
            params={"card": card, **_worth(effect)},
        )
    floor = state.rules.floor
    fitting = [
        value for value in effect.add if total_after(state.total, effect, value, floor) == play.announce
    ]
    return min(fitting or effect.add)


def _describe(effect: Effect) -> str:
    return f"adds {' or '.join(map(str, effect.add))}" if effect.add else f"sets the total to {effect.set}"


def _worth(effect: Effect) -> Params:
    return {"add": effect.add} if effect.set is None else {"set": effect.set}


def _check_next_seat(state: State, seat: int, card: Card, effect: Effect, play: Play) -> None:
    chosen = play.next_seat
    if effect.turn != "pick_next":
        if chosen is not None:
            raise Refusal(
                "illegal_move",
                f"{card} picks nobody; leave out next_seat.",
                "/next_seat",
                params={"card": card},
            )
    elif chosen is None:
        raise Refusal(
            "next_seat_required",
            f"{card} picks the next player; send next_seat.",
            "/next_seat",
            params={"card": card},
        )
    elif chosen == seat or chosen not in state.live_seats:
        # The move was legal when it was listed, so this is a lost race and not the client's mistake.
        if 0 <= chosen < len(state.players) and state.players[chosen].eliminated_in_turn == play.turn:
            raise Refusal(
                "stale_turn",
                f"Seat {chosen} has just resigned; fetch the game and choose again.",
                params={"seat": chosen},
            )
        raise Refusal("illegal_move", "next_seat must be another player who is still in.", "/next_seat")


def _fault(state: State, total: int, announce: int | None) -> e.LossReason | None:
    """What the play loses a life for. A fault that these rules refuse is raised instead."""
    rules = state.rules
    if total > rules.limit:
        if rules.over_limit == "refuse":
            raise Refusal(
                "over_limit",
                f"That makes {total}; play a card that stays within {rules.limit}.",
                params={"total": total, "limit": rules.limit},
            )
        return "over_limit"
    if announce is not None and announce != total:
        if rules.wrong_announcement == "refuse":
            raise Refusal(
                "wrong_announcement",
                f"That makes {total}, not {announce}.",
                "/announce",
                params={"total": total, "announce": announce},
            )
        return "wrong_announcement"
    return None
