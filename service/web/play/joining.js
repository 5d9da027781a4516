// Taking a seat, or taking one back.

import { newIdempotencyKey, Problem } from "../api/request.js";
import { credentialOf, keepPass, keptSeats, lastName } from "../passes.js";
import { nameTag } from "../table/narration.js";
import { h, words } from "../ui/dom.js";
import { field, form, nameIn, nameInput, submit } from "../ui/forms.js";

export function joinForm({ pass, reopen }) {
  const name = nameInput(lastName());
  const join = () => {
    // Kept before it is sent: if the page reloads meanwhile, the same key gets the same seat.
    keepPass({ ...pass, joining: { name: nameIn(name), key: newIdempotencyKey() } });
    reopen();
  };
  return form("form.inline", join, field("Your name", name), submit("Take a seat"));
}

export async function finishJoining(api, { joining: { name, key }, ...pass }) {
  try {
    const { id, token } = await api.game(pass.gameId, credentialOf(pass)).join({ name }, key);
    keepPass({ ...pass, playerId: id, name, token });
  } catch (error) {
    if (error instanceof Problem) keepPass(pass);
    throw error;
  }
}

/** A button for each seat that another tab of this browser has held in the game. */
export function returnButtons({ pass, reopen }) {
  const returnTo = (seat) => () => {
    keepPass(seat);
    reopen();
  };
  return keptSeats()
    .filter((seat) => !pass.token && seat.gameId === pass.gameId)
    .map((seat) =>
      h("button.button.primary", { onclick: returnTo(seat) }, words`Continue as ${nameTag(seat.name)}`),
    );
}
