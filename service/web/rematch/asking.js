// Asking for a rematch of a game, or declining one.

import { keepPass } from "../admission/passes.js";
import { client } from "../api/client.js";
import { gameLink } from "../routes.js";

/** @type {(call: Admission["call"]) => Promise<void>} */
export async function askForRematch(call) {
  const seat = await client.request("POST /v1/games/{id}/rematch", call);
  const { game, token, host_token: hostToken } = seat;
  if (token)
    keepPass({ gameId: game.id, playerId: seat.id, name: game.players[seat.seat].name, token, hostToken });
  location.assign(gameLink(game.id));
}

/** @type {(call: Admission["call"]) => Promise<unknown>} */
export const declineRematch = (call) => client.request("DELETE /v1/games/{id}/rematch", call);
