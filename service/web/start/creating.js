// Making a game, with this browser's person in its first seat.

import { keepPass } from "../admission/passes.js";
import { client, Problem } from "../api/client.js";
import { t } from "../language/language.js";
import { lastName, logInAs } from "../person/login.js";
import { gameLink } from "../routes.js";
import { apiKey } from "./api-key.js";
import { newBots } from "./bots.js";

const ownName = () => lastName() || t("person.guest");

/**
 * The credential to create with, and the entry that seats its person.
 * @param {string} [name]
 */
export async function asCreator(name = ownName()) {
  if (apiKey()) return { token: apiKey(), seat: { name } };
  const login = await logInAs(name);
  if (!login) throw new Problem({ status: 401, code: "key_needed" });
  return { token: login.token, seat: { me: true } };
}

/**
 * Resolves to the game's address. `players` are the others.
 * @type {(game: Schema<"NewGame">, signal: AbortSignal, name?: string) => Promise<string>}
 */
export async function createGame({ players = [], ...game }, signal, name) {
  const { token, seat } = await asCreator(name);
  return keepCreated(
    await client.create({ ...game, forfeits: true, players: [seat, ...players] }, { token, signal }),
    0,
  );
}

/**
 * @param {Schema<"NewGame">["rules"]} rules
 * @param {{ count: number, bot: string, pace: number }} company
 * @param {AbortSignal} signal
 * @param {string} [name]
 */
export const playAgainstBots = (rules, { count, bot, pace }, signal, name = ownName()) =>
  createGame({ rules, players: newBots(count, bot, [name]), bot_delay_ms: pace }, signal, name);

/** @type {(created: Schema<"CreatedGame">, seat: number) => string} */
export function keepCreated({ game, players, host_token: hostToken, invite_token: inviteToken }, seat) {
  const { id: playerId, name } = game.players[seat];
  const token = players.find(({ id }) => id === playerId)?.token;
  // A full table has nobody left to invite.
  keepPass({
    gameId: game.id,
    playerId,
    name,
    token,
    hostToken,
    inviteToken: game.round ? null : inviteToken,
  });
  return gameLink(game.id);
}
