// Shows the screen that the address names. Leaving a screen aborts all that it started.

import { Api } from "./api/api.js";
import { currentRoute } from "./routes.js";
import { playScreen } from "./play/screen.js";
import { replayScreen } from "./replay/screen.js";
import { startScreen } from "./start/screen.js";
import { h } from "./ui/dom.js";
import { clearNotice, explain, showConnection, showNotice } from "./ui/notices.js";

const SCREENS = { start: startScreen, game: playScreen, replay: replayScreen };
const main = document.querySelector("main");
let visit;

async function navigate() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { screen, ...route } = currentRoute();
  const show = (element) => main.replaceChildren(element);

  clearNotice();
  document.title = "ninetynine";
  show(h("p.loading", "Shuffling…"));
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    const api = new Api({ signal, onTrouble: showConnection });
    await SCREENS[screen]({ ...route, api, signal, show, reopen: navigate });
  } catch (error) {
    if (!signal.aborted) show(deadEnd(explain(error)));
  }
}

function deadEnd(reason) {
  return h(
    "section.panel.alone",
    h("h1", "This table cannot be shown"),
    h("p", { role: "alert" }, reason),
    h("a.button.primary", { href: "#/" }, "Start a new game"),
  );
}

addEventListener("hashchange", navigate);
// A file dropped where no screen takes it would replace the page.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  if (currentRoute().screen !== "start") showNotice("To replay a record, drop it on the “New game” screen.");
});
navigate();
