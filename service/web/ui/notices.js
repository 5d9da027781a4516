// Messages over the page: refusals, a lost connection, and news for screen readers.

import { client } from "../api/client.js";
import { explain } from "../api/problems.js";
import { t } from "../language/language.js";
import { fill, h, part } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} text */
export function showNotice(text) {
  const dismiss = h("button.quiet", { "aria-label": t("page.dismiss"), onclick: clearNotice }, icon("cross"));
  fill(part("notice"), h("p.notice", icon("warning"), h("span", text), dismiss));
}

export const clearNotice = () => fill(part("notice"));

/** @param {string} text */
export const announce = (text) => fill(part("announcer"), h("p", text));

/** @param {unknown} error */
export function showFailure(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) showNotice(explain(error));
}

/**
 * Wraps what a person asks for: it runs once at a time, and a refusal becomes a notice.
 * @template {unknown[]} Inputs
 * @param {(...inputs: Inputs) => unknown} perform
 * @returns {(...inputs: Inputs) => Promise<void>}
 */
export function action(perform) {
  let running = false;
  return async (...inputs) => {
    if (running) return;
    running = true;
    clearNotice();
    try {
      await perform(...inputs);
    } catch (error) {
      showFailure(error);
    } finally {
      running = false;
    }
  };
}

export function watchConnection() {
  client.addEventListener("connection", () => {
    const { connection } = client;
    const trouble = connection !== "online" && t(`connection.${connection}`);
    fill(part("connection"), trouble && h("p.notice.waiting", h("span.spinner"), trouble));
  });
}
