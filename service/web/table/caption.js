// What just happened, on the felt.

import { h } from "../ui/dom.js";
import { happeningsIn, sinceOwn } from "./chronicle.js";
import { narrate } from "./narration.js";

// A loss often comes with a new deal, and bots play on at once. Its reason stays for this many versions.
const LOSS_LINGERS = 5;
const SETBACKS = ["turn_timed_out", "turn_skipped", "draw_blocked", "player_resigned"];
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

/**
 * Your own last loss or setback stays until you play again.
 * @type {(view: View, history: Entry[]) => Content}
 */
export function caption(view, history) {
  /** @param {Happening} happening */
  const isLoss = ({ type }) => type === "life_lost";
  const own = sinceOwn(history, view.you?.id, ["card_played"]);
  const kept = new Set([
    own.findLast(isLoss),
    own.findLast(({ type }) => SETBACKS.includes(type)),
    happeningsIn(history.slice(-LOSS_LINGERS)).findLast(isLoss),
  ]);
  const latest = happeningsIn(history.slice(-1)).filter(
    (each) => !SHOWN_ELSEWHERE.includes(each.type) && !kept.has(each),
  );
  const news = latest.map((each) => narrate(each, view)).filter(Boolean);
  const lingering = [...kept].filter((each) => each !== undefined).slice(0, 2);
  return [
    news.length > 0 &&
      h(
        "p",
        news.map((sentence) => [sentence, " "]),
      ),
    lingering.map((each) => h(isLoss(each) ? "p.loss" : "p.setback", narrate(each, view))),
  ];
}
