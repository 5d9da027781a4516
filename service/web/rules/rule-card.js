// A rule set at a glance.

import { smallCard } from "../cards/card.js";
import { t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { describeEffect, specialEffects } from "./effects.js";
import { describeMilestone, describeRules } from "./wording.js";

/** @type {(rules: Rules, effects?: Effects) => Content} */
export function ruleCard(rules, effects = rules.cards) {
  const cards = specialEffects(effects, rules).map(([key, effect]) =>
    h("li", smallCard(key), describeEffect(effect)),
  );
  return [
    h("ul.special-cards", { "aria-label": t("rules.special_cards") }, cards),
    milestonesOf(rules),
    h("p.aside", describeRules(rules)),
  ];
}

/** @param {Rules} rules Milestones that cost the same share a line. */
function milestonesOf({ milestones = [] }) {
  const texts = [...new Set(milestones.map(describeMilestone))].filter(Boolean);
  const lines = texts.map((text) => {
    const alike = milestones.filter((milestone) => describeMilestone(milestone) === text);
    return h(
      "li",
      alike.map(({ total }) => [h("b.milestone", total), " "]),
      text,
    );
  });
  return lines.length > 0 && h("ul.milestones", { "aria-label": t("editor.milestones") }, lines);
}
