// The controls that several screens share.

import { t } from "../language/language.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { announce } from "./notices.js";

/** @type {(label: string, onclick: () => unknown, kind?: string) => HTMLButtonElement} */
export const button = (label, onclick, kind = "plain") =>
  h(`button.button.${kind}`, { type: "button", onclick: () => onclick(), "data-focus": label }, label);

/** @type {(label: string, picture: Parameters<typeof icon>[0], onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (label, picture, onclick) =>
  h(
    "button.quiet",
    { type: "button", "aria-label": label, title: label, onclick: () => onclick() },
    icon(picture),
  );

/** @param {string} label */
export const submit = (label) => h("button.button.primary", label);

/** @type {(label: Content, control: Element) => HTMLLabelElement} */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @type {(name: string, options: (string | number)[][], chosen?: unknown) => HTMLSelectElement} */
export function select(name, options, chosen) {
  const drawn = options.map(([value, label]) =>
    h("option", { value, selected: `${value}` === `${chosen}` }, label),
  );
  return h("select", { name }, drawn);
}

/**
 * `onSubmit` gets the named fields' values.
 * @type {(selector: string, onSubmit: (values: Record<string, string>) => unknown, ...content: Content[]) => HTMLFormElement}
 */
export function form(selector, onSubmit, ...content) {
  const element = /** @type {HTMLFormElement} */ (h(/** @type {"form"} */ (selector), content));
  element.onsubmit = (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  };
  return element;
}

/**
 * Something to pass on. Set `input.value` to change it.
 * @param {string} label
 * @param {string} text
 */
export function textToShare(label, text) {
  const input = h("input", { readonly: true, value: text, onfocus: (event) => event.target.select() });
  const caption = h("span", t("copy.offer"));
  async function copy() {
    input.select();
    // Over plain HTTP there is no navigator.clipboard.
    const copied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    caption.textContent = t(copied ? "copy.done" : "copy.by_hand");
    announce(caption.textContent);
    setTimeout(() => caption.replaceChildren(t("copy.offer")), 2500);
  }
  const copier = h("button.button", { type: "button", onclick: copy }, icon("link"), caption);
  return { input, element: h("div.inline", field(label, input), copier) };
}
