// In the editor: totals that cost lives to land on or to pass.

import { t } from "../language/language.js";
import { fill, find, h } from "../ui/dom.js";
import { button, iconButton } from "../ui/forms.js";
import { MILESTONE_AMOUNTS } from "./draft.js";
import { amountField, choiceField } from "./option-fields.js";

/** @param {import("./draft.js").Draft} draft */
export function milestonesSection({ milestones }) {
  const list = h("div.stack");

  /** @type {(typed: Record<string, string>, index: number) => Content} */
  function row(typed, index) {
    const name = t("editor.milestone", { number: index + 1 });
    const remove = () => {
      milestones.splice(index, 1);
      draw();
      adder.focus();
    };
    const fields = [
      MILESTONE_AMOUNTS.map((amount) => amountField(typed, amount, `/rules/milestones/${index}`)),
      choiceField(typed, "ends_round", ["false", "true"]),
    ];
    const remover = iconButton(t("lobby.remove", { name }), "cross", remove);
    return h(
      "div",
      { role: "group", "aria-label": name },
      h("div.line-up.milestone-fields", fields, remover),
    );
  }
  const draw = () => fill(list, milestones.map(row));

  const adder = button(t("editor.add_milestone"), () => {
    milestones.push({ total: "", others_lose: "1" });
    draw();
    find(list.lastElementChild ?? list, "input")?.focus();
  });
  draw();
  return h(
    "fieldset",
    { "data-pointer": "/rules/milestones", tabindex: -1 },
    h("legend", t("editor.milestones")),
    h("p.aside", t("editor.milestones_note")),
    list,
    h("div.actions", adder),
  );
}
