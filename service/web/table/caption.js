// What just happened, on the felt.

import { h } from "../ui/dom.js";
import { narrate } from "./narration.js";

// A loss often comes with a new deal, and bots play on at once. Its reason stays for this many versions.
const LOSS_LINGERS = 5;
const SHOWN_ELSEWHERE = [
  "round_started",
  "house_rule_ended",
  "stock_reshuffled",
  "player_joined",
  "player_left",
  "player_eliminated",
  "game_finished",
  "life_lost",
];

export function caption(view, history) {
  const recent = history.slice(-LOSS_LINGERS).map(({ events }) => narrate(events, view, history));
  const loss = recent.flat().findLast(({ type }) => type === "life_lost");
  const latest = recent.at(-1).filter(({ type }) => !SHOWN_ELSEWHERE.includes(type));
  const news = latest.map(({ sentence }) => [sentence, " "]);
  const lines = [news.length > 0 && h("p", news), loss && h("p.loss", loss.sentence)].filter(Boolean);
  return recent.at(-1).includes(loss) ? lines : lines.reverse();
}
