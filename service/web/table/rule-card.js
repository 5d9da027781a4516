// A rule set at a glance.

import { smallCard } from "../cards/card.js";
import { describeEffect, specialEffects } from "../game/effects.js";
import { describeRules } from "../game/rules.js";
import { h } from "../ui/dom.js";

export function ruleCard(rules, effects = rules.cards) {
  const entry = ([key, effect]) => h("li", smallCard(key), describeEffect(effect));
  return [
    h("ul.special-cards", { "aria-label": "Special cards" }, specialEffects(effects).map(entry)),
    h("p.aside", `Any other card adds its number. ${describeRules(rules)}`),
  ];
}
