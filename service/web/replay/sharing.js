// A link to the position on the screen. A private game's carries a token that only watches.

import { client } from "../api/client.js";
import { t } from "../language/language.js";
import { replayLink } from "../routes.js";
import { fill, h } from "../ui/dom.js";
import { button, textToShare } from "../ui/forms.js";
import { action } from "../ui/notices.js";

/**
 * @param {Admission} admission
 * @param {() => import("../routes.js").Query} place
 */
export function createSharing({ view, call, hostToken, pass }, place) {
  const element = h("div.stack");
  const link = textToShare(t("replay.link"), "");
  const isPrivate = view.visibility === "private";
  let share = isPrivate && call.token === pass.shareToken ? pass.shareToken : null;

  const makeLink = action(async () => {
    ({ token: share } = await client.request("POST /v1/games/{id}/shares", call));
    fill(element, link.element, h("p.aside", t("replay.share_note")));
    show();
    link.input.focus();
  });
  if (!isPrivate || share) fill(element, link.element);
  else if (view.you || hostToken) fill(element, button(t("replay.share"), makeLink));

  function show() {
    link.input.value = replayLink(view.id, { ...place(), share });
  }
  return { element, show };
}
