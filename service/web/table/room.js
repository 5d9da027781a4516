// What surrounds the table: the state of play above it, and the log and the rules beside it.

import { effectsIn } from "../game/effects.js";
import { houseRuleDescription, titleOf } from "../game/rules.js";
import { h, redrawing } from "../ui/dom.js";
import { createFelt } from "./felt.js";
import { createLog } from "./log.js";
import { describeChanges } from "./narration.js";
import { ruleCard } from "./rule-card.js";

/** The screen fills `below` the table, `underLog`, and the `extras` at the foot of the side. */
export function createRoom({ rulebook, live, below, underLog, extras }) {
  const [felt, log] = [createFelt({ live }), createLog({ live })];
  const [facts, rules] = [h("header.facts"), h("section.panel.rules")];
  const element = h(
    live ? "div.room" : "div.room.replay",
    h("div.stage", facts, felt.element, below),
    h("aside.side", h("section.panel.talk", h("h2", "At the table"), log.element, underLog), rules, extras),
  );

  const drawFacts = redrawing(facts, (base, round, houseRule, prearranged) => [
    h("h1", `${titleOf(base)} ${live ? "game" : "replay"}`),
    h("span.fact", `Round ${round}`),

    prearranged && h("span.fact", "Prearranged"),
    houseRule && houseRuleNote(houseRule, rulebook),
  ]);
  const drawRules = redrawing(rules, (...inputs) => [h("h2", "The cards"), ruleCard(...inputs)]);

  function show(view, history, nearSeat) {
    drawFacts(view.rules.base, view.round, view.house_rule, view.prearranged);
    drawRules(view.rules, effectsIn(view));
    felt.show(view, history, nearSeat);
    log.show(view, history);
  }
  return { element, show };
}

function houseRuleNote({ name, cards }, rulebook) {
  return h(
    "p.house-rule",
    h("b", `House rule: ${titleOf(name)}.`),
    " ",
    name === "custom" ? describeChanges(cards) : houseRuleDescription(name, rulebook),
  );
}
