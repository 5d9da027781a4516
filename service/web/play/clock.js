// The time left in a turn.

import { secondsUntil } from "../api/client.js";
import { isYourTurn } from "../games/running.js";
import { clockReading } from "../language/formats.js";
import { t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

const WARNING_SECONDS = 10;

/** @param {AbortSignal} signal */
export function createClock(signal) {
  const reading = h("span");
  const element = h("span.clock", { role: "timer", "aria-label": t("clock.label") }, icon("clock"), reading);
  let timer = 0;

  /** @param {View} view */
  function show(view) {
    const deadline = view.turn?.deadline;
    clearTimeout(timer);
    element.hidden = !deadline;
    if (!deadline || signal.aborted) return;
    // The server's time is known only to a second or two.
    const left = Math.min(Math.max(0, secondsUntil(deadline)), view.turn_seconds ?? 0);
    const count = Math.ceil(left);
    reading.textContent = clockReading(count);
    element.classList.toggle("urgent", count <= WARNING_SECONDS);
    if (isYourTurn(view) && count === WARNING_SECONDS) announce(t("clock.warning", { count }));
    if (left > 0) timer = setTimeout(show, (left % 1 || 1) * 1000, view);
  }
  return { element, show };
}
