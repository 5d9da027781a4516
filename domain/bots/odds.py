"""What the rule set alone tells a player about the cards that they cannot see."""

from bisect import bisect_right

from domain.rules.cards import DECK
from domain.rules.house_rules import HouseRule, effect_of
from domain.rules.rule_set import Effect, Rules

# Players hoard keepers, so a hand in play holds fewer plain cards than a fresh one.
_PLAIN_CARDS_LEFT = 0.75


def is_keeper(effect: Effect) -> bool:
    """A keeper can be played at the limit. Every other card is plain."""
    return not effect.add or min(effect.add) <= 0


class Odds:
    """Room is the distance from the total to the limit."""

    def __init__(self, rules: Rules, house_rule: HouseRule | None) -> None:
        self.effects = {card: effect_of(card, rules, house_rule) for card in DECK}
        effects = self.effects.values()
        self._plain_values = sorted(min(effect.add) for effect in effects if not is_keeper(effect))
        choices = rules.hand_size + (rules.draw == "before")
        plain = choices * len(self._plain_values) / len(DECK)
        self._plain_in_play = max(1.0, plain * _PLAIN_CARDS_LEFT)
        self.keepers_in_a_fresh_hand = choices - plain
        self.limit_can_be_forced = any(
            effect.set == rules.limit and effect.turn != "skip" for effect in effects
        )

    def fits(self, room: int) -> float:
        """The chance that one plain card can be played."""
        values = self._plain_values
        return bisect_right(values, room) / len(values) if values else 1.0

    def needs_a_keeper(self, room: int) -> float:
        """The chance that none of a rival's plain cards can be played."""
        return float((1 - self.fits(room)) ** self._plain_in_play)
