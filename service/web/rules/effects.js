// Putting a card's effect into words. What may be played is for the service to say, in `legal_moves`.

import { JOKER, RANKS, rankOf } from "../cards/names.js";
import { anyOf, signed } from "../language/formats.js";
import { named, number, t } from "../language/language.js";

const MOST_TOTALS_NAMED = 4;

/** @type {(view: { rules: Rules, house_rule: View["house_rule"] }) => Effects} */
export const effectsIn = (view) => ({ ...view.rules.cards, ...view.house_rule?.cards });

/** @type {(card: string, effects: Effects) => Effect} */
export const effectOf = (card, effects) => effects[card] ?? effects[rankOf(card)];

/** @param {Effect} effect */
export const describeEffect = (effect) =>
  effect.turn ? `${onTotal(effect)}, ${named("turn", effect.turn)}` : onTotal(effect);

/** @param {Effect} effect */
function onTotal({ add, set, set_any: totals, scale }) {
  if (add?.length) return anyOf(add.map(signed));
  if (scale) return t(`effect.${scale}`);
  if (!totals?.length) return t("effect.set", { total: set ?? 0 });
  if (totals.length <= MOST_TOTALS_NAMED) return t("effect.set", { total: anyOf(totals.map(number)) });
  return t("effect.set_between", { min: Math.min(...totals), max: Math.max(...totals) });
}

/**
 * Whether a card of this rank does anything but add the number on its face.
 * @type {(rank: string, effect: Effect) => boolean}
 */
export const isSpecial = (rank, { add, turn }) => Boolean(turn) || add?.join() !== rank;

/**
 * Each special rank from the ace up, and then the single cards.
 * @type {(effects: Effects, rules: Rules) => [string, Effect][]}
 */
export function specialEffects(effects, { jokers }) {
  return [...new Set([...RANKS, ...Object.keys(effects)])]
    .filter((key) => effects[key] && isSpecial(key, effects[key]) && (jokers || !key.startsWith(JOKER)))
    .map((key) => [key, effects[key]]);
}
