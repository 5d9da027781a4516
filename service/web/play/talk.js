// Table talk.

import { h } from "../ui/dom.js";
import { form } from "../ui/forms.js";
import { action } from "../ui/notices.js";

export function createTalk(live) {
  const input = h("input", {
    "aria-label": "Say something",
    "aria-describedby": "silence",
    placeholder: "Say something…",
    maxlength: 280,
    autocomplete: "off",
  });
  const warning = h("p.warning", { id: "silence" });

  const say = action(async () => {
    const typed = input.value;
    if (!typed.trim()) return;
    await live.move({ type: "say", text: typed.trim() });
    // The next remark may have been begun while this one was on its way.
    if (input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
  });
  const element = form("form", say, warning, h("div.inline", input, h("button.button", "Say")));

  function show({ you, status, players, house_rule: houseRule }) {
    element.hidden = !you || status !== "active";
    const costly = you && houseRule?.name === "silence" && !players[you.seat].eliminated;
    warning.textContent = costly ? "Silence: speaking costs you a life." : "";
  }
  return { element, show };
}
