// What just happened, on the felt.

import { h } from "../ui/dom.js";
import { narrate } from "./narration.js";

// A loss often comes with a new deal, and bots play on at once. Its reason stays for this many versions.
const LOSS_LINGERS = 5;
const LEFT_TO_THE_LOG = [
  "round_started",
  "house_rule_ended",
  "stock_reshuffled",
  "player_joined",
  "life_lost",
];

export function caption(view, history) {
  const recent = history.slice(-LOSS_LINGERS).map(({ events }) => narrate(events, view, history));
  const loss = recent.flat().findLast(({ type }) => type === "life_lost");
  const latest = recent.at(-1).filter(({ type }) => !LEFT_TO_THE_LOG.includes(type));
  const lines = [
    latest.length > 0 &&
      h(
        "p",
        latest.map(({ sentence }) => [sentence, " "]),
      ),
    loss && h("p.loss", loss.sentence),
  ];
  return recent.at(-1).includes(loss) ? lines : lines.reverse();
}
