"""A rule set as data: what each card does, and the options of the table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.rules.cards import Card, Rank

TurnEffect = Literal["reverse", "skip", "pick_next", "block_draw"]
DrawTime = Literal["before", "after"]
Penalty = Literal["lose_life", "refuse"]
AfterLoss = Literal["redeal", "reset_total", "keep_total"]


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a card does: either `add` or `set`, and optionally something to the turn."""

    add: Annotated[tuple[int, ...], Meta(description="With several values, the player picks one.")] = ()
    set: int | None = None
    turn: TurnEffect | None = None


Effects = dict[Rank | Card, Effect]


class Rules(Struct, frozen=True):
    """A resolved rule set: `cards` lists every rank, and any exact card that differs from its rank."""

    base: str
    cards: Effects
    limit: int
    floor: int | None
    hand_size: int
    lives: int
    min_players: int
    decks: int
    draw: DrawTime
    over_limit: Penalty
    wrong_announcement: Penalty
    after_loss: AfterLoss
    house_rules: bool


def adds(*values: int, turn: TurnEffect | None = None) -> Effect:
    return Effect(add=values, turn=turn)


def total_after(total: int, effect: Effect, value: int | None, floor: int | None) -> int:
    """The total that a card makes when played for `value`, which is None for a card that sets it."""
    if value is None:
        assert effect.set is not None
        return effect.set
    return total + value if floor is None else max(total + value, floor)


def values_of(effect: Effect) -> tuple[int | None, ...]:
    return effect.add or (None,)
