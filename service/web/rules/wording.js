// Putting rule sets and house rules into words.

import { allOf } from "../language/formats.js";
import { isPhrase, named, t } from "../language/language.js";

export const DEFAULT_PRESET = "classic";

/** @param {Rulebook} rulebook */
export const presetNames = ({ presets }) => [...new Set([DEFAULT_PRESET, ...Object.keys(presets)])];

/** @param {number} count */
export const livesText = (count) => t("rules.lives", { count });

/** @param {Rules} rules */
export const mustAnnounce = (rules) => rules.wrong_announcement === "lose_life";

/** @type {(rules: Rules, rulebook: Rulebook) => string} */
export function rulesTitle(rules, { presets }) {
  // The number of decks follows the size of the table.
  const isPreset = inOrder({ ...rules, decks: 0 }) === inOrder({ ...presets[rules.base], decks: 0 });
  return named("preset", isPreset ? rules.base : "custom");
}

/** @param {object} value */
const inOrder = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

/** @type {(name: string, rulebook: Rulebook) => string | undefined} */
export function houseRuleDescription(name, rulebook) {
  const key = `house_rule.${name}.description`;
  return isPhrase(key) ? t(key) : rulebook.house_rules.find((rule) => rule.name === name)?.description;
}

/** @param {Rules} rules */
export function describeRules(rules) {
  const { limit, floor, jokers } = rules;
  const lost = t("rules.lost", { count: rules.bust_cost ?? 1 });
  const sentences = [
    t("rules.others"),
    t("rules.deal", { cards: t("rules.cards", { count: rules.hand_size }), lives: livesText(rules.lives) }),
    t(`rules.over_limit.${rules.over_limit}`, { limit, lost }),
    mustAnnounce(rules) && t("rules.announce"),
    rules.house_rules && t("rules.house_rules"),
    floor !== null && t("rules.floor", { floor }),
    jokers && t("rules.jokers", { count: jokers }),
    rules.draw === "manual" && t("rules.manual_draw"),
    rules.after_loss !== "redeal" && t(`rules.after_loss.${rules.after_loss}`),
    rules.ends === "first_out" && t("rules.first_out"),
    Object.values(rules.cards).some(({ scale }) => scale === "double_or_halve") &&
      t("rules.halving", { half: Math.floor(limit / 2) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Schema<"Milestone">} milestone */
export function describeMilestone({
  others_lose: others,
  lander_loses: lander,
  passer_loses: passer,
  ends_round: ends,
}) {
  const onLanding = [
    others && t("milestone.others_lose", { lost: t("rules.lost", { count: others }) }),
    lander && t("milestone.you_lose", { lost: t("rules.lost", { count: lander }) }),
    ends && t("milestone.ends_round"),
  ].filter(Boolean);
  const sentences = [
    onLanding.length > 0 && t("milestone.landing", { outcome: allOf(onLanding).join("") }),
    passer && t("milestone.passing", { lost: t("rules.lost", { count: passer }) }),
  ];
  return sentences.filter(Boolean).join(" ");
}
