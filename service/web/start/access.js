// A service with API keys lets only their holders create or import games. The key is never stored.

import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { showNotice } from "../ui/notices.js";

const NEED = "This service needs an API key to create or import games.";

export function createAccess(needsKey) {
  const input = h("input", { type: "password", autocomplete: "off" });
  const key = () => input.value.trim();

  function isGranted() {
    if (!needsKey || key()) return true;
    showNotice(NEED);
    input.focus();
    return false;
  }

  const element =
    needsKey &&
    h(
      "section.panel.access",
      h("h2", NEED),
      h("p.aside", "Invite links and replay links work without one. A key typed here is not stored."),
      field("API key", input),
    );
  return { element, key, isGranted };
}
