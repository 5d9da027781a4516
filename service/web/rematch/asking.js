// Asking for a rematch of a game, or declining one.

import { asPlayerOf } from "../admission/admit.js";
import { keepPass } from "../admission/passes.js";
import { client } from "../api/client.js";
import { gameLink } from "../routes.js";

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function askForRematch(id, signal) {
  const seat = await client.request("POST /v1/games/{id}/rematch", asPlayerOf(id, signal));
  const { game, token, host_token: hostToken } = seat;
  if (token)
    keepPass({ gameId: game.id, playerId: seat.id, name: game.players[seat.seat].name, token, hostToken });
  location.assign(gameLink(game.id));
}

/** @type {(id: string, signal: AbortSignal) => Promise<unknown>} */
export const declineRematch = (id, signal) =>
  client.request("DELETE /v1/games/{id}/rematch", asPlayerOf(id, signal));
