// Drawing cards: the full face, the back, and a small form for running text and far seats.

import { h, svg, unseen } from "../ui/dom.js";
import { COURTS } from "./courts.js";
import { cardName, colourOf, isRank, JOKER, rankLetter, rankName, rankOf, suitOf } from "./names.js";
import { pip, suitSign } from "./suits.js";

/** @param {number[]} rows */
const centred = (...rows) => rows.map((y) => [50, y]);
/** @param {number[]} rows */
const paired = (...rows) => rows.flatMap((y) => [33, 67].map((x) => [x, y]));

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: centred(30, 110),
  3: centred(30, 70, 110),
  4: paired(30, 110),
  5: [...paired(30, 110), ...centred(70)],
  6: paired(30, 70, 110),
  7: [...paired(30, 70, 110), ...centred(50)],
  8: [...paired(30, 70, 110), ...centred(50, 90)],
  9: [...paired(30, 57, 83, 110), ...centred(70)],
  10: [...paired(30, 57, 83, 110), ...centred(43, 97)],
};

/** @param {string} card */
export function cardFace(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const fitted = rank === "10" ? { textLength: 17, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    `svg.card.${colourOf(card)}`,
    { viewBox: "0 0 100 140", role: "img", "aria-label": cardName(card) },
    bothWaysUp(() =>
      rank === JOKER
        ? [...rankName(rank).toUpperCase()].map((letter, row) =>
            svg("text.spelt", { x: 11.5, y: 17 + 12 * row }, letter),
          )
        : [svg("text", { x: 11.5, y: 21, ...fitted }, rankLetter(rank)), pip(suit, 11.5, 31, 0.58)],
    ),
    middle(rank, suit),
  );
}

export const cardBack = () => h("span.card.back");

/** @param {string} key A card, or a rank that stands for all of its cards. */
export function smallCard(key) {
  const rank = isRank(key) ? key : rankOf(key);
  const signs = [
    rank !== JOKER && rankLetter(rank),
    (rank === JOKER || rank !== key) && suitSign(suitOf(key)),
  ];
  return h(
    `span.small-card.${colourOf(key)}`,
    h("span", { "aria-hidden": true }, signs),
    unseen(`${isRank(key) ? rankName(key) : cardName(key)} `),
  );
}

/** @type {(rank: string, suit: string) => Content} */
function middle(rank, suit) {
  if (rank === "A") return [svg("circle.halo", { cx: 50, cy: 70, r: 29 }), pip(suit, 50, 70, 2)];
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.98, y > 70));
  return [
    svg("rect.frame", { x: 22, y: 15, width: 56, height: 110, rx: 3 }),
    bothWaysUp(() => [
      svg(
        "g.court",
        COURTS[rank].map(([paint, d]) => svg(`path.${paint}`, { d })),
      ),
      pip(suit, 29.5, 24, 0.52),
    ]),
  ];
}

/** @param {() => Content} draw */
const bothWaysUp = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];
