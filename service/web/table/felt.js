// The table itself, for a live game and for a replay alike.

import { t } from "../language/language.js";
import { fill, h, redraw } from "../ui/dom.js";
import { caption } from "./caption.js";
import { createCentre } from "./centre.js";
import { farSeats, plate } from "./seats.js";

// More players than this would overlap, or push the hand off the screen, so they get small seats in rows.
const MOST_AT_EASE = { wide: 8, narrow: 4 };
// Narrow enough that the stage is below the 44rem at which the styles change.
const narrow = matchMedia("(width < 46rem)");
// As in sideways.css, and for the smallest upright phones.
const short = matchMedia("(height < 30rem), (width < 46rem) and (height < 40rem)");

/**
 * A live game is read out from its log, and a replay from the caption here.
 * @param {Rules} rules
 * @param {boolean} isLive
 */
export function createFelt(rules, isLive) {
  const centre = createCentre(rules);
  const far = h("ol.far", { "aria-label": t("table.others") });
  const near = h("div.near");
  const said = h("div.caption", { "aria-live": isLive ? "off" : "polite" });
  const element = h("section.felt", { "aria-label": t("table.title") }, far, centre.element, said, near);

  /** @param {number} size */
  function arrange(size) {
    const most = narrow.matches ? MOST_AT_EASE.narrow : MOST_AT_EASE.wide;
    element.dataset.seating = size > most || short.matches ? "rows" : "rim";
  }

  /**
   * `nearSeat` is the one at the bottom, whose hand is shown in full below the table.
   * @type {(view: View, history: Entry[], nearSeat: number) => void}
   */
  function show(view, history, nearSeat) {
    const { players, turn, winner, you } = view;
    const seating = [players, nearSeat, turn?.seat, winner, you?.seat];
    narrow.onchange = short.onchange = () => arrange(players.length);
    arrange(players.length);
    redraw(far, seating, () => farSeats(view, nearSeat));
    redraw(near, seating, () => plate(players[nearSeat], view));
    centre.show(view);
    fill(said, caption(view, history));
  }
  return { element, show };
}
