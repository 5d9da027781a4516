// The fields for what one card does, in a rule set or in an invented house rule.

import { named, t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { numberIn, numbersIn, spellTotals } from "./typed.js";

/** @typedef {{ kind: string, values: string, turn: string }} TypedEffect */

/** @type {Record<string, string>} Each kind of effect, with an example of its values. */
const KINDS = { add: "5, -5", set: "99", set_any: "0, 50-60", double: "", double_or_halve: "" };
const TURN_EFFECTS = ["reverse", "skip", "pick_next", "block_draw", "again"];

/** @type {(effect: Effect) => TypedEffect} */
export function typedEffect({ add, set, set_any: totals, scale, turn }) {
  if (add) return { kind: "add", values: add.join(", "), turn: turn ?? "" };
  if (totals) return { kind: "set_any", values: spellTotals(totals), turn: turn ?? "" };
  return { kind: scale ?? "set", values: `${set ?? ""}`, turn: turn ?? "" };
}

/** @param {TypedEffect} typed */
export function effectFrom({ kind, values, turn }) {
  const given = { add: numbersIn(values), set: numberIn(values), set_any: numbersIn(values, true) }[kind];
  const onTotal = given === undefined ? { scale: kind } : { [kind]: given };
  return /** @type {Effect} */ (turn ? { ...onTotal, turn } : onTotal);
}

/**
 * @param {TypedEffect} first
 * @param {string} pointer
 */
export function createEffectFields(first, pointer) {
  const kind = select(
    "",
    Object.keys(KINDS).map((each) => [each, named("kind", each)]),
    first.kind,
  );
  const values = h("input", { value: first.values, autocomplete: "off", "data-pointer": pointer });
  const turn = select(
    "",
    [["", t("editor.nothing")], ...TURN_EFFECTS.map((each) => [each, named("turn", each)])],
    first.turn,
  );

  function fitToKind() {
    values.placeholder = KINDS[kind.value];
    values.disabled = !values.placeholder;
    if (values.disabled) values.value = "";
  }
  kind.oninput = fitToKind;
  fitToKind();

  const read = () => ({ kind: kind.value, values: values.value, turn: turn.value });
  return {
    fields: [
      field(t("editor.effect"), kind),
      field(t("editor.values"), values),
      field(t("editor.and_then"), turn),
    ],
    read,
    effect: () => effectFrom(read()),
  };
}
