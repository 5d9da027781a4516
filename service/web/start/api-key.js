// A service with API keys lets only their holders, and the people whom they log in, create or import games.
// A key is never stored.

import { t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";

let typed = "";

export const apiKey = () => typed.trim() || null;

export function apiKeyPanel() {
  const input = h("input", { type: "password", autocomplete: "off", id: "api-key" });
  input.value = typed;
  input.oninput = () => {
    typed = input.value;
  };
  return h(
    "section.panel.access",
    h("h2", t("key.needed")),
    h("p.aside", t("key.note")),
    field(t("key.label"), input),
  );
}
