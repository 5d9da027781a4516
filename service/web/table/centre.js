// The middle of the table: the stock, the total, the direction and the last card played.

import { cardBack, cardFace } from "../cards/card.js";
import { number, t } from "../language/language.js";
import { h, redraw, svg, unseen } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const PERILOUS = 0.9;

/** @param {Rules} rules */
export function createCentre({ limit, milestones = [] }) {
  const [stock, discards, total] = [h("div.pile.stock"), h("div.pile.discards"), h("strong.total")];
  const direction = h("span.label.direction");
  /** @param {string} selector */
  const ring = (selector) => svg(selector, { cx: 50, cy: 50, r: 46, pathLength: 1 });
  const marks = milestones.map((milestone) =>
    svg("circle.milestone-mark", {
      cx: 96,
      cy: 50,
      r: 3.5,
      transform: `rotate(${(360 * milestone.total) / limit} 50 50)`,
    }),
  );
  const dial = h(
    "div.dial",
    { role: "group", "aria-label": t("table.total") },
    svg(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": true },
      ring("circle.track"),
      ring("circle.filled"),
      marks,
    ),
    total,
    h("span.limit", t("table.of_limit", { limit })),
  );

  /** @param {View} view */
  function show(view) {
    const share = Math.max(0, view.total / limit);
    dial.style.setProperty("--share", String(share));
    dial.classList.toggle("perilous", share >= PERILOUS);
    total.textContent = number(view.total);
    total.classList.toggle("long", total.textContent.length > 2);
    redraw(stock, view.stock, () => [
      view.stock > 0 ? cardBack() : h("span.card.absent"),
      h("span.label", t("table.stock", { count: view.stock })),
    ]);
    redraw(direction, view.direction, () => [icon(view.direction), t(`table.${view.direction}`)]);
    redraw(discards, view.top_card, () => [
      view.top_card ? cardFace(view.top_card) : h("span.card.absent"),
      h("span.label", t("table.last_card"), !view.top_card && unseen(t("table.no_card"))),
    ]);
  }
  return { element: h("div.centre", stock, dial, direction, discards), show };
}
