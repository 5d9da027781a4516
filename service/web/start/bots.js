import { t } from "../language/language.js";

/** @type {(amount: number, bot: string, takenNames: string[]) => { bot: string, name: string }[]} */
export function newBots(amount, bot, takenNames) {
  // The service would call two bots of a kind by the same name.
  const names = t("bots.names").split(" ");
  const free = names.filter((name) => !takenNames.includes(name));
  return free.slice(0, amount).map((name) => ({ bot, name }));
}
