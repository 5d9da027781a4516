// Putting a card's effect into words. What may be played is for the service to say, in `legal_moves`.

import { RANKS, rankOf } from "./cards.js";

export const TURN_EFFECTS = {
  reverse: "reverse",
  skip: "skip next",
  pick_next: "pick next",
  block_draw: "block draw",
};

/** With a true minus sign. */
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value < 0 ? number(value) : `+${value}`);

export const effectsIn = (view) => ({ ...view.rules.cards, ...view.house_rule?.cards });
export const effectOf = (card, effects) => effects[card] ?? effects[rankOf(card)];

export function describeEffect({ add, set, turn }) {
  const onTotal = add ? add.map(signed).join(" or ") : `set to ${set}`;
  if (!turn) return onTotal;
  return onTotal === "+0" ? TURN_EFFECTS[turn] : `${onTotal}, ${TURN_EFFECTS[turn]}`;
}

/** Whether a card of this rank does anything but add the number on its face. */
export const isSpecial = (rank, effect) => describeEffect(effect) !== `+${rank}`;

/** [rank or card, effect] for each special one, from the ace up and then the single cards. */
export function specialEffects(effects) {
  return [...new Set([...RANKS, ...Object.keys(effects)])]
    .map((key) => [key, effects[key]])
    .filter(([key, effect]) => effect && isSpecial(key, effect));
}
