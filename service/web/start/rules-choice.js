// Choosing a preset, or one's own rules.

import { createEditor } from "../editor/editor.js";
import { named, t } from "../language/language.js";
import { ruleCard } from "../rules/rule-card.js";
import { DEFAULT_PRESET, presetNames } from "../rules/wording.js";
import { fill, h } from "../ui/dom.js";

const CUSTOM = "custom";

/**
 * @param {Rulebook} rulebook
 * @param {string} first
 */
export function createRulesChoice(rulebook, first) {
  const names = [...presetNames(rulebook), CUSTOM];
  let chosen = names.includes(first) ? first : DEFAULT_PRESET;
  /** @type {ReturnType<typeof createEditor> | undefined} */
  let editor;
  const details = h("div.summary");

  /** @param {string} name */
  function pick(name) {
    if (name === CUSTOM) editor ??= createEditor(rulebook, chosen === CUSTOM ? DEFAULT_PRESET : chosen);
    chosen = name;
    fill(details, name === CUSTOM ? editor?.element : ruleCard(rulebook.presets[name]));
  }
  pick(chosen);

  const radios = names.map((value) => {
    const radio = h("input", {
      type: "radio",
      name: "rules",
      value,
      checked: value === chosen,
      onchange: () => pick(value),
    });
    return h("label", radio, named("preset", value));
  });
  return {
    picker: h("fieldset.presets", h("legend", t("start.rules")), h("div", radios)),
    details,
    /** A preset's name, or a custom rule set. */
    read: () => (chosen === CUSTOM && editor ? editor.read() : chosen),
  };
}
