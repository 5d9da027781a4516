// The middle of the table: the stock, the total, the direction and the last card played.

import { cardBack, cardFace } from "../cards/card.js";
import { number } from "../game/effects.js";
import { titleOf } from "../game/rules.js";
import { h, redrawing, svg, unseen } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const PERILOUS = 0.9;

export function createCentre() {
  const [stock, discards, total] = [h("div.pile.stock"), h("div.pile.discards"), h("strong.total")];
  const [limit, direction] = [h("span.limit"), h("span.label.direction")];
  const ring = (selector) => svg(selector, { cx: 50, cy: 50, r: 46, pathLength: 1 });
  const dial = h(
    "div.dial",
    { role: "group", "aria-label": "Total" },
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, ring("circle.track"), ring("circle.filled")),
    total,
    limit,
  );

  const drawStock = redrawing(stock, (cards) => [
    cards > 0 ? cardBack() : h("span.card.absent"),
    h("span.label", `Stock ${cards}`),
  ]);
  const drawDiscards = redrawing(discards, (card) => [
    card ? cardFace(card) : h("span.card.absent"),
    h("span.label", "Last card", !card && unseen(": none")),
  ]);
  const drawDirection = redrawing(direction, (way) => [icon(way), titleOf(way)]);

  function show(view) {
    const share = Math.max(0, view.total / view.rules.limit);
    dial.style.setProperty("--share", share);
    dial.classList.toggle("perilous", share >= PERILOUS);
    total.textContent = number(view.total);
    total.classList.toggle("long", total.textContent.length > 2);
    limit.textContent = `of ${view.rules.limit}`;
    drawStock(view.stock);
    drawDirection(view.direction);
    drawDiscards(view.top_card);
  }
  return { element: h("div.centre", stock, dial, direction, discards), show };
}
