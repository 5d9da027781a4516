// One game, live: the lobby until the first deal, and then the table.

import { LiveGame } from "../api/live-game.js";
import { credentialOf, dropPass, keepPass, passFor } from "../passes.js";
import { gameLink } from "../routes.js";
import { explain, showNotice } from "../ui/notices.js";
import { finishJoining } from "./joining.js";
import { createLobby } from "./lobby.js";
import { createTable } from "./table.js";

export async function playScreen({ api, id, query, show, reopen }) {
  if (query.has("invite")) acceptInvite(id, query.get("invite"));
  if (passFor(id).joining) await finishJoining(api, passFor(id)).catch(reportRefusal);

  const pass = passFor(id);
  const live = new LiveGame(api.game(id, credentialOf(pass)), draw);
  const context = { api, pass, live, reopen, rulebook: await api.rulebook() };
  let create, part;

  function draw(view, history) {
    const wanted = view.round > 0 ? createTable : createLobby;
    if (wanted !== create) {
      create = wanted;
      part = create(context, view);
      show(part.element);
    }
    part.show(view, history);
  }

  try {
    await live.follow();
  } catch (error) {
    if (error.status !== 401 || !credentialOf(pass)) throw error;
    dropPass(pass);
    reopen();
    showNotice(pass.token ? "Your seat was removed or reissued." : "That invite link is not valid.");
  }
}

function acceptInvite(id, inviteToken) {
  const pass = passFor(id);
  if (!pass.token) keepPass({ ...pass, inviteToken });
  history.replaceState(null, "", gameLink(id));
}

function reportRefusal(error) {
  if (error.name === "AbortError") throw error;
  showNotice(explain(error));
}
