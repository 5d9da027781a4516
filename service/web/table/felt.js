// The table itself, for a live game and for a replay alike.

import { h, redrawing } from "../ui/dom.js";
import { caption } from "./caption.js";
import { createCentre } from "./centre.js";
import { farSeats, plate } from "./seats.js";

// More players than this would overlap, or push the hand off the screen, so they get small seats in rows.
const MOST_AT_EASE = { wide: 8, narrow: 4 };
// Narrow enough that the stage is below the 44rem at which the styles change.
const narrow = matchMedia("(width < 46rem)");

/** A live game is read out from its log, and a replay from the caption here. */
export function createFelt({ live }) {
  const centre = createCentre();
  const [far, near, said] = [
    h("ol.far", { "aria-label": "Other players" }),
    h("div.near"),
    h("div.caption", { "aria-live": live ? "off" : "polite" }),
  ];
  const element = h("section.felt", { "aria-label": "Table" }, far, centre.element, said, near);
  const drawFar = redrawing(far, farSeats);
  const drawNear = redrawing(near, plate);

  function arrange(players) {
    const most = narrow.matches ? MOST_AT_EASE.narrow : MOST_AT_EASE.wide;
    element.dataset.seating = players.length > most ? "rows" : "rim";
  }

  /** `nearSeat` is the one at the bottom, whose hand is shown in full below the table. */
  function show(view, history, nearSeat) {
    const { players, rules, turn, winner, you } = view;
    const table = { lives: rules.lives, onTurn: turn?.seat, winner, you: you?.seat };
    narrow.onchange = () => arrange(players);
    arrange(players);
    drawFar(players, nearSeat, table);
    drawNear(players[nearSeat], table);
    centre.show(view);
    said.replaceChildren(...caption(view, history));
  }
  return { element, show };
}
