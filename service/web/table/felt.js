// The table itself, for a live game and for a replay alike.

import { h, redrawing } from "../ui/dom.js";
import { caption } from "./caption.js";
import { createCentre } from "./centre.js";
import { farSeats, plate } from "./seats.js";

// More than this would overlap around the rim, so they sit in rows.
const MOST_AROUND_THE_RIM = 8;

export function createFelt() {
  const centre = createCentre();
  const [far, near, said] = [h("ol.far", { "aria-label": "Other players" }), h("div.near"), h("div.caption")];
  const element = h("section.felt", { "aria-label": "Table" }, far, centre.element, said, near);
  const drawFar = redrawing(far, farSeats);
  const drawNear = redrawing(near, plate);

  /** `nearSeat` is the one at the bottom, whose hand is shown in full below the table. */
  function show(view, history, nearSeat) {
    const { players, rules, turn, winner, you } = view;
    const table = { lives: rules.lives, onTurn: turn?.seat, winner, you: you?.seat };
    element.dataset.seating = players.length > MOST_AROUND_THE_RIM ? "rows" : "rim";
    drawFar(players, nearSeat, table);
    drawNear(players[nearSeat], table);
    centre.show(view);
    said.replaceChildren(...caption(view, history).filter(Boolean));
  }
  return { element, show };
}
