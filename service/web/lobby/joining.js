// Taking a seat, or taking one back.

import { keepPass, keptSeats, passFor } from "../admission/passes.js";
import { client, newKey, nullIf, Problem } from "../api/client.js";
import { t, words } from "../language/language.js";
import { logInAs } from "../person/login.js";
import { nameField } from "../person/name-field.js";
import { h } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { action } from "../ui/notices.js";

/** @param {Sitting} sitting */
export function joinForm({ id, signal, reopen, admission: { pass } }) {
  const name = nameField();
  const join = action(async () => {
    const body = pass.inviteToken ? { invite: pass.inviteToken } : {};
    // To a login, another tenant's game is 404. Its invitation still seats them, by name.
    const joined =
      (await logInAs(name.read())) && (await client.join(id, body, { signal }).catch(nullIf(404)));
    // Kept before it is sent: if the page reloads meanwhile, the same key gets the same seat.
    if (!joined) keepPass({ ...pass, joining: { name: name.read(), key: newKey() } });
    reopen();
  });
  return form("form.inline", () => join(), name.element, submit(t("lobby.take_seat")));
}

/**
 * Takes a seat by token, for someone with no login.
 * @type {(id: string, signal: AbortSignal) => Promise<void>}
 */
export async function finishJoining(id, signal) {
  const { joining, ...pass } = passFor(id);
  if (!joining) return;
  const { name, key } = joining;
  try {
    const joined = await client.join(
      id,
      { name },
      { token: pass.hostToken ?? pass.inviteToken ?? null, key, signal },
    );
    keepPass({ ...pass, playerId: joined.id, name, token: joined.token });
  } catch (error) {
    if (error instanceof Problem) keepPass(pass);
    throw error;
  }
}

/**
 * A button for each seat that another tab of this browser has held in the game.
 * @param {Sitting} sitting
 */
export function returnButtons({ id, reopen, live }) {
  return (live.view.you ? [] : keptSeats(id)).map((seat) => {
    const onclick = () => {
      keepPass(seat);
      reopen();
    };
    return h(
      "button.button.primary",
      { onclick },
      words("lobby.continue_as", { name: h("bdi.name", seat.name) }),
    );
  });
}
