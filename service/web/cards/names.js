// Cards as the API spells them ("AS", "10H", "XR"), and as people say them.

import { named, t } from "../language/language.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["S", "H", "D", "C"];
export const JOKER = "X";
export const JOKERS = ["XR", "XB"];

/** @param {string} key */
export const isRank = (key) => key === JOKER || RANKS.includes(key);
/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
export const suitOf = (card) => card.slice(-1);
/** @param {string} card */
export const colourOf = (card) => ("HDR".includes(suitOf(card)) ? "red" : "black");

/** @param {string} rank */
export const rankName = (rank) => named("rank", rank);
/** @param {string} rank */
export const rankLetter = (rank) => named("letter", rank);
/** @param {string} suit */
export const suitName = (suit) => named("suit", suit);

/** @param {string} card */
export function cardName(card) {
  if (rankOf(card) === JOKER) return t(`card.${colourOf(card)}_joker`);
  return t("card.name", { rank: rankName(rankOf(card)), suit: suitName(suitOf(card)) });
}
