// The controls that several screens share.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { announce } from "./notices.js";

export const button = (label, onclick, kind = "plain") =>
  h(`button.button.${kind}`, { type: "button", onclick, "data-focus": label }, label);

export const submit = (label) => h("button.button.primary", label);

export const field = (label, control) => h("label.field", h("span", label), control);

/** `options` is a list of [value, label]. */
export function select(name, options, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", { name }, options.map(option));
}

/** `onSubmit` gets the named fields' values as an object. */
export function form(selector, onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h(selector, { onsubmit }, ...content);
}

export function nameInput(value) {
  return h("input", { name: "name", value, maxlength: 64, placeholder: "Guest", autocomplete: "nickname" });
}

export const nameIn = (input) => input.value.trim() || input.placeholder;

/** A link to pass on. Set `input.value` to change it. */
export function linkToShare(label, link) {
  const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
  const caption = h("span", "Copy");
  async function copy() {
    input.select();
    // Over plain HTTP there is no navigator.clipboard.
    const copied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    caption.textContent = copied ? "Copied" : "Copy it by hand";
    announce(caption.textContent);
    setTimeout(() => (caption.textContent = "Copy"), 2500);
  }
  const copier = h("button.button", { type: "button", onclick: copy }, icon("link"), caption);
  return { input, element: h("div.inline", field(label, input), copier) };
}

/** Resolves to whether the person goes ahead. */
export function confirmed(question, consequence, verb) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === verb);
    };
    const dialog = h(
      "dialog.panel",
      { onclose, "aria-label": question },
      h("h2", question),
      h("p", consequence),
      h(
        "div.actions",
        button("Cancel", () => dialog.close()),
        button(verb, () => dialog.close(verb), "danger"),
      ),
    );
    document.querySelector("main").append(dialog);
    dialog.showModal();
  });
}
