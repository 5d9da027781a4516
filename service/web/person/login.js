// Who is at this browser. All its tabs share one login.

import { dropLinks } from "../admission/passes.js";
import { client, isRefusal, nullIf } from "../api/client.js";
import { t } from "../language/language.js";
import { Changes } from "../ui/changes.js";
import { showNotice } from "../ui/notices.js";
import { everyTab, whenAnotherTabSets } from "../ui/storage.js";

/** @typedef {{ id: string, token: string, person: { id: string, name: string }, isGuest: boolean, canHost: boolean }} Login */

/** @type {Changes<"here" | "elsewhere">} "elsewhere" is a change of person that the screen did not ask for. */
export const loginChanges = new Changes();

/** @type {() => Login | null} */
export const currentLogin = () => everyTab.get("login");

/** @type {() => string} */
export const lastName = () => currentLogin()?.person.name ?? everyTab.get("name") ?? "";

/** @param {string} name for the next seat that is taken without a login */
export const rememberName = (name) => everyTab.set("name", name);

client.token = currentLogin()?.token ?? null;
whenAnotherTabSets("login", () => adopt("elsewhere"));

/** @type {(login: Login | null, cause?: "here" | "elsewhere") => void} */
export function keepLogin(login, cause = "here") {
  everyTab.set("login", login);
  adopt(cause);
}

export function leaveNoTrace() {
  keepLogin(null);
  rememberName("");
  dropLinks();
}

/**
 * The login, under that name. On an open service, a newcomer becomes a guest. With API keys, they get null.
 * @param {string} name
 */
export async function logInAs(name) {
  if (currentLogin()) {
    if (name !== lastName()) await rename(name);
  } else {
    const made = await client.request("POST /v1/logins", { body: { name } }).catch(nullIf(401));
    // Another tab may have been quicker.
    if (made && !currentLogin()) keepLogin({ ...made, isGuest: true, canHost: true });
    rememberName(name);
  }
  return currentLogin();
}

/** @param {string} name */
export async function rename(name) {
  notePerson(await client.request("PATCH /v1/me", { body: { name } }));
}

/** @param {Login["person"]} person as the service now has them */
export function notePerson({ id, name }) {
  const login = currentLogin();
  if (login?.person.id === id) keepLogin({ ...login, person: { id, name } });
}

/**
 * A 401 may be about another credential, so the login is asked after before it is given up.
 * @param {unknown} error
 */
export async function endLoginIfDead(error) {
  const { token } = client;
  if (!token || !isRefusal(error, 401)) return false;
  const isDead = await client.request("GET /v1/me").then(
    () => false,
    (refusal) => isRefusal(refusal, 401),
  );
  if (isDead && token === client.token) {
    keepLogin(null, "elsewhere");
    showNotice(t("person.login_ended"));
  }
  return isDead;
}

/** @param {"here" | "elsewhere"} cause */
function adopt(cause) {
  const token = currentLogin()?.token ?? null;
  const isSame = token === client.token;
  client.token = token;
  loginChanges.tell(isSame ? "here" : cause);
}
