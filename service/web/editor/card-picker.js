// Choosing a rank or a single card.

import { cardName, JOKER, JOKERS, RANKS, rankName, SUITS, suitName } from "../cards/names.js";
import { t } from "../language/language.js";
import { field, select } from "../ui/forms.js";

/** @param {{ withJokers: boolean, withRanks: boolean }} options */
export function createCardPicker({ withJokers, withRanks }) {
  const jokers = [
    ...(withRanks ? [[JOKER, rankName(JOKER)]] : []),
    ...JOKERS.map((card) => [card, cardName(card)]),
  ];
  const rank = select(
    "",
    [...RANKS.map((each) => [each, rankName(each)]), ...(withJokers ? jokers : [])],
    "8",
  );
  const suit = select("", [
    ...(withRanks ? [["", t("editor.any_suit")]] : []),
    ...SUITS.map((each) => [each, suitName(each)]),
  ]);
  rank.oninput = () => {
    suit.disabled = rank.value.startsWith(JOKER);
  };
  return {
    fields: [field(t("editor.rank"), rank), field(t("editor.suit"), suit)],
    read: () => rank.value + (suit.disabled ? "" : suit.value),
  };
}
