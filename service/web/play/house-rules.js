// The loser's choice: a named house rule, one of their own, or none.

import { createCardPicker } from "../editor/card-picker.js";
import { createEffectFields } from "../editor/effect-fields.js";
import { showAtField } from "../editor/refusals.js";
import { named, t } from "../language/language.js";
import { houseRuleDescription } from "../rules/wording.js";
import { find, h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { action } from "../ui/notices.js";

/** @type {(view: View, turn: number, rulebook: Rulebook, make: (move: Move) => Promise<void>) => Content} */
export function houseRuleChoice({ you, rules }, turn, rulebook, make) {
  const send = action(make);
  /** @type {(title: string, description: Content, onclick: () => unknown) => HTMLElement} */
  const option = (title, description, onclick) =>
    h("button.option", { onclick }, h("b", title), " ", h("span", description));

  const invent = option(t("invent.title"), houseRuleDescription("custom", rulebook), () => {
    menu.replaceWith(invention);
    find(invention, "select")?.focus();
  });
  const menu = h(
    "div.options",
    { role: "group", "aria-label": t("invent.menu") },
    you?.legal_moves
      .filter((move) => move.type === "impose")
      .map((move) =>
        option(named("house_rule", move.rule), houseRuleDescription(move.rule, rulebook), () => send(move)),
      ),
    invent,
    option(t("invent.none"), t("invent.none_description"), () => send({ type: "decline", turn })),
  );

  function back() {
    invention.replaceWith(menu);
    invent.focus();
  }
  const picker = createCardPicker({ withJokers: Boolean(rules.jokers), withRanks: true });
  const effect = createEffectFields({ kind: "add", values: "", turn: "" }, "/cards");
  const impose = action(() =>
    make({ type: "impose", turn, rule: "custom", cards: { [picker.read()]: effect.effect() } }).catch(
      (error) => {
        if (!showAtField(invention, error)) throw error;
      },
    ),
  );
  const actions = h("div.actions", submit(t("invent.set")), button(t("page.back"), back));
  const invention = form("form.invention", () => impose(), picker.fields, effect.fields, actions);
  invention.onkeydown = ({ key }) => void (key === "Escape" && back());
  return menu;
}
