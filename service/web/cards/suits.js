import { svg } from "../ui/dom.js";

/** @type {Record<string, string>} Each is drawn in a square of 20 about the origin. */
const OUTLINES = {
  S: "M0-10C3-5.5 9-2.5 9 2.5 9 7 3.5 8.3 1 4.6 1.2 7 2 8.8 3.6 10H-3.6C-2 8.8-1.2 7-1 4.6-3.5 8.3-9 7-9 2.5-9-2.5-3-5.5 0-10Z",
  H: "M0 10C-2.5 5-9.3 1-9.3-4.3-9.3-10.5-1.5-11 0-5 1.5-11 9.3-10.5 9.3-4.3 9.3 1 2.5 5 0 10Z",
  D: "M0-10.5Q3.3-4.7 8 0 3.3 4.7 0 10.5-3.3 4.7-8 0-3.3-4.7 0-10.5Z",
  C: "M-2.6-1.7A4.6 4.6 0 1 1 2.6-1.7 4.6 4.6 0 1 1 1 4Q1.2 8 3.6 10H-3.6Q-1.2 8-1 4A4.6 4.6 0 1 1-2.6-1.7Z",
};
// A joker has a colour and no suit.
const STAR = "M0-10.5L2.9-3.6 10.3-3 4.7 1.9 6.4 9.2 0 5.3-6.4 9.2-4.7 1.9-10.3-3-2.9-3.6Z";

/** @type {(suit: string, x: number, y: number, scale: number, upsideDown?: boolean) => SVGElement} */
export function pip(suit, x, y, scale, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return svg("path.pip", { d: OUTLINES[suit] ?? STAR, transform });
}

/**
 * A suit's sign at the size of the text around it. Fonts draw these unevenly, and some as emoji.
 * @param {string} suit
 */
export const suitSign = (suit) => svg("svg.suit", { viewBox: "-11 -11 22 22" }, pip(suit, 0, 0, 1));
