// Plays a game with the types made by openapi-typescript.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

function ok<T>(answer: { data?: T; error?: Schemas["ProblemDocument"] }): T {
  if (answer.data === undefined) throw new Error(answer.error?.detail);
  return answer.data;
}

export async function play(baseUrl: string, apiKey: string) {
  const clientFor = (credential: string | null) =>
    createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${credential}` } });

  const platform = clientFor(apiKey);
  const players = [{ name: "Ada", external_id: "ada" }, { bot: "greedy" }];
  const created = ok(await platform.POST("/v1/games", { body: { rules: "french", players, seed: "typed" } }));
  const ada = clientFor(created.players[0].token);
  const params = { path: { id: created.game.id }, query: { wait: 30 } };

  let game = ok(await ada.GET("/v1/games/{id}", { params }));
  while (game.status === "active" && game.you) {
    game = ok(await ada.POST("/v1/games/{id}/moves", { params, body: game.you.legal_moves[0] })).game;
  }

  // @ts-expect-error A play needs its turn.
  const refused = await ada.POST("/v1/games/{id}/moves", { params, body: { type: "play", card: "AS" } });
  if (refused.error?.code !== "invalid_request") throw new Error("A play without its turn was not refused.");

  for (const item of ok(await platform.GET("/v1/feed", { params: { query: { limit: 1000 } } })).items) {
    for (const event of item.data.events) {
      if (event.type === "game_finished") console.log(item.subject, event.winner);
    }
  }
}
