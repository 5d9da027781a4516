// The time left in a turn.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

const WARNING_SECONDS = 10;

export function createClock(api) {
  const reading = h("span");
  const element = h("span.clock", { role: "timer", "aria-label": "Time left" }, icon("clock"), reading);
  let timer;

  function show(view, isYours) {
    const deadline = view.turn?.deadline;
    clearTimeout(timer);
    element.hidden = !deadline;
    if (!deadline || api.signal.aborted) return;
    // The server's time is known only to a second or two.
    const left = Math.min(Math.max(0, Date.parse(deadline) - api.now()), view.turn_seconds * 1000);
    const seconds = Math.ceil(left / 1000);
    reading.textContent = spell(seconds);
    element.classList.toggle("urgent", seconds <= WARNING_SECONDS);
    if (isYours && seconds === WARNING_SECONDS) announce(`${seconds} seconds left.`);
    if (left > 0) timer = setTimeout(show, left % 1000 || 1000, view, isYours);
  }
  return { element, show };
}

function spell(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
