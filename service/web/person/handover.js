// A login that arrives from elsewhere: a platform's as `login` in the address, or another device's as `code`.

import { client, nullIf } from "../api/client.js";
import { t } from "../language/language.js";
import { link, queryIn, takeFromAddress } from "../routes.js";
import { confirmed } from "../ui/dialogs.js";
import { showNotice } from "../ui/notices.js";
import { currentLogin, keepLogin, leaveNoTrace } from "./login.js";

/** @param {AbortSignal} signal */
export async function acceptHandover(signal) {
  const [token, code] = [takeFromAddress("login"), takeFromAddress("code")];
  if (token) await takeOver(token, false, signal);
  else if (code) await takeOver(code, true, signal);
}

/** @type {(typed: string, signal: AbortSignal) => Promise<boolean>} `typed` is a code, or a whole link. */
export function acceptCode(typed, signal) {
  const query = queryIn(typed);
  const token = query.get("login") ?? query.get("code") ?? typed;
  return takeOver(token.replace(/\s/g, ""), !query.has("login"), signal);
}

/** A code is a login of its own, which the other device trades for a new one, so that it works only once. */
export async function newCode() {
  const { token } = await client.request("POST /v1/logins", { body: {} });
  return { code: token, link: link("games", { code: token }) };
}

/** @type {(token: string, isCode: boolean, signal: AbortSignal) => Promise<boolean>} */
async function takeOver(token, isCode, signal) {
  const person = await client.request("GET /v1/me", { token, signal }).catch(nullIf(401, 403));
  if (!person) {
    showNotice(t("person.bad_code"));
    return false;
  }
  const former = currentLogin();
  if (former?.person.id === person.id && isCode) return true;
  if (former?.isGuest && former.person.id !== person.id) {
    const question = t("person.switch_question", { name: person.name });
    const consequence = t("person.switch_consequence", { name: former.person.name });
    if (!(await confirmed(question, consequence, t("person.switch")))) return false;
  }

  const { items } = await client.request("GET /v1/me/logins", { token });
  const given = items.find(({ current }) => current) ?? items[0];
  const own = isCode ? await client.request("POST /v1/logins", { token, body: {} }) : { id: given.id, token };
  if (former && former.person.id !== person.id) leaveNoTrace();
  keepLogin({ id: own.id, token: own.token, person, isGuest: !given.expires_at, canHost: given.can_host });
  if (isCode)
    await client.request("DELETE /v1/logins/{login_id}", { path: { login_id: given.id } }).catch(nullIf(404));
  return true;
}
