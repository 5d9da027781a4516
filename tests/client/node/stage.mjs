// What each test starts from: a guest behind a wire of their own, and a way to the service that never fails.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { Client, isOver } from "../../../service/client/client.js";
import { Wire } from "./wire.mjs";

export const TRANSPORTS = ["a socket", "a proxy that refuses sockets", "no WebSocket"];
export const ONE_LIFE = { base: "classic", lives: 1 };
export const AGAINST_A_BOT = { rules: ONE_LIFE, players: [{ me: true }, { bot: "random" }], bot_delay_ms: 0 };
export const firstMove = (view) => view.you.legal_moves[0];
export const say = (text) => ({ type: "say", text });

export async function stage(test, transport = "a socket", options = {}) {
  const wire = await new Wire().open();
  wire.refusesSockets = transport === "a proxy that refuses sockets";
  const client = new Client(wire.url, { ...options, ...(transport === "no WebSocket" && { WebSocket: null }) });
  const direct = new Client(process.env.SERVICE_URL);
  test.after(() => {
    for (const each of [client, direct, wire]) each.close();
  });
  const login = await direct.logIn({ name: "Ada" });
  client.token = login.token;
  return { wire, client, direct, login };
}

/** A running game of the login and someone who has a seat's token. */
export async function gameOfTwo(direct) {
  const { game, players } = await direct.create({ rules: ONE_LIFE, players: [{ me: true }, { name: "Bo" }] });
  return { id: game.id, version: game.version, other: players[1].token };
}

export function reading(messages) {
  const read = [];
  const ended = (async () => {
    for await (const message of messages) read.push(message);
  })();
  ended.catch(() => {});
  return { read, ended };
}

export async function until(condition, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; !condition(); await setTimeout(10)) {
    assert.ok(Date.now() < deadline, `still not so: ${condition}`);
  }
}

export const hasEnded = (messages) => messages.some(({ game }) => isOver(game));

/** Checks that they are a snapshot, and then each version as the service has it. */
export async function assertWhole(direct, [snapshot, ...updates]) {
  const path = { id: snapshot.game.id };
  const { items } = await direct.request("GET /v1/games/{id}/events", { path, query: { after: snapshot.version } });
  const expected = [];
  for (const item of items) {
    const game = await direct.request("GET /v1/games/{id}", { path, query: { version: item.version } });
    expected.push({ type: "update", ...item, game });
  }
  assert.equal(snapshot.type, "snapshot");
  assert.deepEqual(updates, expected);
}
