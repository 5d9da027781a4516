// Fields that write straight into a part of the draft.

import { isPhrase, named, t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";

/** @type {(typed: Record<string, string>, name: string, pointer: string) => HTMLElement} */
export function amountField(typed, name, pointer) {
  const blank = `option.${name}.blank`;
  const input = h("input", {
    value: typed[name],
    placeholder: isPhrase(blank) ? t(blank) : pointer.includes("milestones") && "0",
    // A phone's keypad of digits has no minus.
    inputmode: name !== "floor" && "numeric",
    autocomplete: "off",
    "data-pointer": `${pointer}/${name}`,
  });
  return field(named("option", name), bound(input, typed, name));
}

/** @type {(typed: Record<string, string>, name: string, choices: string[]) => HTMLElement} */
export function choiceField(typed, name, choices) {
  const picker = select(
    "",
    choices.map((choice) => [choice, named(`option.${name}`, choice)]),
    typed[name],
  );
  const element = field(named("option", name), bound(picker, typed, name));
  element.classList.add("choice");
  return element;
}

/** @type {(control: HTMLInputElement | HTMLSelectElement, typed: Record<string, string>, name: string) => Element} */
function bound(control, typed, name) {
  control.oninput = () => {
    typed[name] = control.value;
  };
  return control;
}
