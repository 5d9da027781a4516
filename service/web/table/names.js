// Players' names. Where several at a table share one, each gets a number.

import { t } from "../language/language.js";
import { h } from "../ui/dom.js";

/** What the service calls someone who has been forgotten. */
const FORGOTTEN = "Former player";

/**
 * bdi keeps a right-to-left name from reordering the sentence around it.
 * @type {(player: Sitter, players: Sitter[]) => Content}
 */
export function nameTag(player, players) {
  const twin = twinNumber(player, players);
  return [h("bdi.name", shown(player)), twin > 0 && [" ", h("span.twin", twin)]];
}

/** @type {(player: Sitter, players: Sitter[]) => string} */
export function plainName(player, players) {
  const twin = twinNumber(player, players);
  return twin > 0 ? `${shown(player)} (${twin})` : shown(player);
}

/** @param {Sitter} player */
const shown = ({ name }) => (name === FORGOTTEN ? t("person.forgotten") : name);

/** @param {string} name */
const look = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");

/** @type {(player: Sitter, players: Sitter[]) => number} */
function twinNumber(player, players) {
  const alike = players.filter(({ name }) => look(name) === look(player.name));
  return alike.length > 1 ? alike.findIndex(({ id }) => id === player.id) + 1 : 0;
}
