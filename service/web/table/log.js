// What has happened, oldest first.

import { h } from "../ui/dom.js";
import { narrate } from "./narration.js";

/** A `live` log is read out as it grows, so lines already in it are left alone. */
export function createLog({ live }) {
  const attributes = { role: "log", "aria-label": "Game log", "aria-live": "off", tabindex: 0 };
  const element = h("div.log", attributes);
  let shown = new Map();

  function show(view, history) {
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    const entry = (events) =>
      h(
        "div",
        narrate(events, view, history).map(({ type, sentence }) => h("p", { "data-event": type }, sentence)),
      );

    const wanted = new Map(
      history.map(({ version, events }) => [version, shown.get(version) ?? entry(events)]),
    );
    for (const [version, lines] of shown) if (!wanted.has(version)) lines.remove();
    [...wanted.values()].forEach((lines, index) => {
      if (!lines.parentNode) element.insertBefore(lines, element.children[index] ?? null);
    });
    shown = wanted;

    requestAnimationFrame(() => {
      if (atEnd || !live) element.scrollTop = element.scrollHeight;
      // Only now, so that the past is not read out on arrival.
      if (live) element.setAttribute("aria-live", "polite");
    });
  }
  return { element, show };
}
