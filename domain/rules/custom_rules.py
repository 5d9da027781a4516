"""Turning a preset's name, or a base with overrides, into a rule set that can be played."""

from math import ceil
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from domain.refusal import Params, Refusal
from domain.rules.cards import DECK, RANKS, SUITS, read_rank_or_card
from domain.rules.presets import CLASSIC, PRESETS
from domain.rules.rule_set import AfterLoss, DrawTime, Effect, Effects, Penalty, Rules

MOST_PLAYERS = 20
LARGEST_ADD = 999
MOST_VALUES = 4
# A default deal leaves at least twelve cards of each deck for the stock.
DEALT_PER_DECK = 40

BOUNDS = {
    "limit": (10, 999),
    "floor": (-999, 0),
    "hand_size": (1, 8),
    "lives": (1, 9),
    "min_players": (2, MOST_PLAYERS),
    "decks": (1, 4),
}


def _documented(option: str) -> Meta:
    # For the schema only: check_rules enforces the range, and names both of its ends.
    low, high = BOUNDS[option]
    return Meta(extra_json_schema={"minimum": low, "maximum": high})


class CustomRules(Struct, frozen=True, forbid_unknown_fields=True):
    """A preset with overrides. An entry in `cards` replaces that rank's or card's whole effect."""

    base: str = CLASSIC.base
    cards: Effects = {}
    limit: Annotated[int, _documented("limit")] | UnsetType = UNSET
    floor: Annotated[int, _documented("floor")] | UnsetType | None = UNSET
    hand_size: Annotated[int, _documented("hand_size")] | UnsetType = UNSET
    lives: Annotated[int, _documented("lives")] | UnsetType = UNSET
    min_players: Annotated[int, _documented("min_players")] | UnsetType = UNSET
    decks: Annotated[int, _documented("decks")] | UnsetType = UNSET
    draw: DrawTime | UnsetType = UNSET
    over_limit: Penalty | UnsetType = UNSET
    wrong_announcement: Penalty | UnsetType = UNSET
    after_loss: AfterLoss | UnsetType = UNSET
    house_rules: bool | UnsetType = UNSET


def resolve_rules(choice: str | CustomRules, max_players: int) -> Rules:
    rules = apply_overrides(choice)
    if isinstance(choice, str) or choice.decks is UNSET:
        rules = replace(rules, decks=ceil(max_players * rules.hand_size / DEALT_PER_DECK))
    check_rules(rules, max_players)
    return rules


def apply_overrides(choice: str | CustomRules) -> Rules:
    """The part of resolving that does not depend on the size of the table."""
    custom = CustomRules(base=choice) if isinstance(choice, str) else choice
    base = PRESETS.get(custom.base.strip().lower())
    if base is None:
        pointer = "/rules" if isinstance(choice, str) else "/rules/base"
        raise _invalid(
            pointer,
            f"must name a preset ({', '.join(PRESETS)}), not {custom.base[:40]!r}",
            params={"allowed": tuple(PRESETS), "given": custom.base[:40]},
        )
    overrides = {option: value for option, value in asdict(custom).items() if value is not UNSET}
    overrides.update(base=base.base, cards=base.cards | read_effects(custom.cards, "/rules/cards"))
    rules = replace(base, **overrides)
    _check_bounds(rules)
    return rules


def is_customised(rules: Rules) -> bool:
    """`decks` does not count: it follows the size of the table."""
    preset = PRESETS.get(rules.base)
    return preset is None or replace(rules, decks=preset.decks) != preset


def read_effects(effects: Effects, pointer: str) -> Effects:
    """Respells the keys, so that "q" and "a♠" become "Q" and "AS"."""
    respelled: Effects = {}
    for text, effect in effects.items():
        key = read_rank_or_card(text)
        if key is None:
            raise _invalid(
                pointer,
                f"takes ranks such as Q and cards such as AS, not {text[:40]!r}",
                params={"given": text[:40]},
            )
        if key in respelled:
            raise _invalid(pointer, f"gives {key} twice; keep one", params={"card": key})
        respelled[key] = effect
    return respelled


def check_rules(rules: Rules, max_players: int) -> None:
    _check_bounds(rules)
    if not set(RANKS) <= rules.cards.keys() <= {*RANKS, *DECK}:
        raise _invalid("/rules/cards", "must list every rank, and nothing but ranks and cards")
    for key, effect in rules.cards.items():
        # No card plays by a rank whose four cards each have an effect of their own.
        is_unused = all(key + suit in rules.cards for suit in SUITS)
        limit = BOUNDS["limit"][1] if is_unused else rules.limit
        check_effect(effect, f"/rules/cards/{key}", limit, LARGEST_ADD)
    needed = ceil(max_players * rules.hand_size / len(DECK))
    if rules.decks < needed:
        raise _invalid(
            "/rules/decks",
            f"must be from {needed} to {BOUNDS['decks'][1]} to deal {max_players} hands of "
            f"{rules.hand_size}, not {rules.decks}",
            params={
                "min": needed,
                "max": BOUNDS["decks"][1],
                "hands": max_players,
                "hand_size": rules.hand_size,
                "given": rules.decks,
            },
        )


def check_effect(effect: Effect, pointer: str, limit: int, largest_add: int) -> None:
    if effect.set is not None:
        if effect.add:
            raise _invalid(pointer, "takes either add or set, not both")
        if not 0 <= effect.set <= limit:
            raise _invalid(
                f"{pointer}/set",
                f"must be from 0 to {limit} (the limit), not {effect.set}; "
                "a lower limit must also override each card that sets a higher total",
                params={"min": 0, "max": limit, "given": effect.set},
            )
    elif not 1 <= len(effect.add) <= MOST_VALUES or len(set(effect.add)) < len(effect.add):
        raise _invalid(
            f"{pointer}/add",
            f"must hold 1 to {MOST_VALUES} distinct values, unless set is given",
            params={"min": 1, "max": MOST_VALUES},
        )
    elif max(map(abs, effect.add)) > largest_add:
        raise _invalid(
            f"{pointer}/add",
            f"must hold values from -{largest_add} to {largest_add}",
            params={"min": -largest_add, "max": largest_add},
        )


def _check_bounds(rules: Rules) -> None:
    for option, (low, high) in BOUNDS.items():
        value = getattr(rules, option)
        if value is not None and not low <= value <= high:
            raise _invalid(
                f"/rules/{option}",
                f"must be from {low} to {high}, not {value}",
                params={"min": low, "max": high, "given": value},
            )


def _invalid(pointer: str, complaint: str, params: Params | None = None) -> Refusal:
    return Refusal("invalid_rules", f"{pointer[1:].replace('/', '.')} {complaint}.", pointer, params=params)
