// A game's record as a file: saving one, and opening one.

import { Problem } from "../api/request.js";
import { keepPass } from "../passes.js";
import { replayLink } from "../routes.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { action, showNotice } from "../ui/notices.js";

const LARGEST_RECORD_MIB = 16;

export function downloadButton(game, id) {
  const download = action(async () => {
    const file = new Blob([JSON.stringify(await game.record())], { type: "application/json" });
    const href = URL.createObjectURL(file);
    h("a", { href, download: `ninetynine-${id}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  return button("Save the record", download);
}

/** Takes a file from its picker, or dropped anywhere on the page. `access` is from start/access.js. */
export function recordPicker(api, access) {
  const prompt = "Drop a record file here, or choose one";
  const caption = h("span", prompt);

  const open = action(async (file) => {
    const refuse = (reason) => showNotice(`${file.name} cannot be replayed. ${reason}`);
    if (!access.isGranted()) return;
    if (file.size > LARGEST_RECORD_MIB * 2 ** 20)
      return refuse(`A record is at most ${LARGEST_RECORD_MIB} MiB.`);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return refuse("It could not be read.");
    caption.textContent = "Checking every move…";
    try {
      const { game, host_token: hostToken } = await api.importRecord(bytes, access.key());
      keepPass({ gameId: game.id, hostToken });
      location.assign(replayLink(game.id));
    } catch (error) {
      if (!(error instanceof Problem) || error.status === 401) throw error;
      refuse(error.message);
    } finally {
      caption.textContent = prompt;
    }
  });

  const input = h("input.unseen", { type: "file", accept: ".json,application/json" });
  const element = h("label.drop", icon("upload"), caption, input);
  const take = ([file]) => file && open(file);
  input.onchange = () => {
    take(input.files);
    input.value = "";
  };

  const listen = (type, listener) => addEventListener(type, listener, { signal: api.signal });
  listen("dragover", () => element.classList.add("ready"));
  listen("dragleave", () => element.classList.remove("ready"));
  listen("drop", ({ dataTransfer }) => {
    element.classList.remove("ready");
    take(dataTransfer.files);
  });
  return element;
}
