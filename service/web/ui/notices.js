// Messages over the page: refusals, a lost connection, and news for screen readers.

import { Problem } from "../api/request.js";
import { h, redrawing } from "./dom.js";
import { icon } from "./icons.js";

const notice = document.getElementById("notice");
const announcer = document.getElementById("announcer");

// The service's own `detail` serves for the rest. These ones it words for programmers.
const PLAINLY = {
  stale_turn: "The game moved on before your move arrived, so it was not played.",
  no_draw_owed: "You are no longer owed a card.",
  game_full: "That table has no seat left for you.",
  game_not_active: "This game is no longer being played.",
  game_not_waiting: "This game is no longer waiting for players.",
  not_found: "There is no such game. It may be private or erased, or the link may be incomplete.",
  unauthorized: "The service did not accept that key or link.",
};

const TROUBLES = {
  unreachable: "Cannot reach the server. Nothing is lost; trying again…",
  busy: "The server asks for a pause. Nothing is lost; trying again…",
};

export function explain(error) {
  if (error instanceof Problem) return PLAINLY[error.code] ?? error.message;
  reportError(error);
  return "Something went wrong on this page. Reload it to carry on.";
}

export function showNotice(text) {
  const dismiss = h("button.quiet", { "aria-label": "Dismiss", onclick: clearNotice }, icon("cross"));
  notice.replaceChildren(h("p.notice", icon("warning"), h("span", text), dismiss));
}

export const clearNotice = () => notice.replaceChildren();

export const announce = (text) => announcer.replaceChildren(h("p", text));

/** Wraps what a person asks for: it runs once at a time, and a refusal becomes a notice. */
export function action(perform) {
  let running = false;
  return async (...inputs) => {
    if (running) return;
    running = true;
    clearNotice();
    try {
      await perform(...inputs);
    } catch (error) {
      if (error.name !== "AbortError") showNotice(explain(error));
    } finally {
      running = false;
    }
  };
}

const troubled = new Map();
const drawConnection = redrawing(
  document.getElementById("connection"),
  (cause) => cause && h("p.notice.waiting", h("span.spinner"), TROUBLES[cause]),
);

export function showConnection(request, cause) {
  if (cause) troubled.set(request, cause);
  else troubled.delete(request);
  drawConnection([...troubled.values()][0]);
}
