// Which of its credentials this browser opens a game with.

import { client, isRefusal, nullIf } from "../api/client.js";
import { t } from "../language/language.js";
import { currentLogin } from "../person/login.js";
import { showNotice } from "../ui/notices.js";
import { dropToken, keepPass, keptSeats, passFor } from "./passes.js";

/**
 * @typedef {object} Admission
 * @property {View} view
 * @property {{ path: { id: string }, token: string | null, signal: AbortSignal }} call Options for the game's routes.
 * @property {string | null} hostToken Whatever acts as the host: a host token, or the creator's login.
 * @property {import("./passes.js").Pass} pass
 */

/**
 * A seat comes first, then a part as host, then an invitation, and last of all watching.
 * @type {(id: string, signal: AbortSignal) => Promise<Admission>}
 */
export async function admit(id, signal) {
  const login = currentLogin();

  /** @param {string | null} token */
  async function enter(token) {
    const call = { path: { id }, token, signal };
    const view = await client.request("GET /v1/games/{id}", call);
    const pass = passFor(id);
    const hostToken = pass.hostToken ?? (login && view.created_by === login.person.id ? login.token : null);
    return { view, call, hostToken, pass };
  }

  /** @type {(token: string | null | undefined, ifDead: Phrase) => Promise<Admission | null>} */
  async function enterWith(token, ifDead) {
    if (!token) return null;
    const admission = await enter(token).catch(nullIf(401));
    if (!admission) {
      dropToken(id, token);
      showNotice(t(ifDead));
    }
    return admission;
  }

  const { token, hostToken, inviteToken, shareToken } = passFor(id);
  const seated = await enterWith(token, "admission.seat_gone");
  if (seated) return seated;
  const asPerson = login && (await enter(login.token).catch(nullIf(404)));
  if (asPerson?.view.you || asPerson?.hostToken) return asPerson;
  const invited =
    (await enterWith(hostToken, "admission.seat_gone")) ??
    (await enterWith(inviteToken, "admission.bad_invite")) ??
    (await enterWith(shareToken, "admission.bad_share"));
  if (invited ?? asPerson) return /** @type {Admission} */ (invited ?? asPerson);
  return enter(null).catch((error) => {
    // A private game cannot be watched, so a seat that another tab held is taken without asking.
    const [seat] = keptSeats(id);
    if (!seat || !isRefusal(error, 404)) throw error;
    keepPass(seat);
    return admit(id, signal);
  });
}

/**
 * Options for a player's requests about a game that is not on the screen.
 * @type {(id: string, signal: AbortSignal) => Admission["call"]}
 */
export function asPlayerOf(id, signal) {
  const token = passFor(id).token ?? keptSeats(id)[0]?.token ?? client.token;
  return { path: { id }, token, signal };
}
