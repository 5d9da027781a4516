// A game's Server-Sent Events.

import { backoffSeconds, pause } from "./request.js";

// The service pings every 15 seconds, so a longer silence means a dead connection.
const LONGEST_SILENCE_MS = 40_000;

/**
 * Hands each update to `onUpdate`, and resolves to whether the game's end was reached.
 * EventSource would reconnect by itself, but with a ticket that may have expired, and it never says why
 * it was refused. So any break closes the stream, and the caller opens another.
 */
export async function readStream(game, query, onUpdate) {
  const source = new EventSource(await game.streamUrl(query));
  const reading = new AbortController();
  let watchdog;
  try {
    return await new Promise((resolve) => {
      const broken = () => resolve(false);
      const alive = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(broken, LONGEST_SILENCE_MS);
      };
      alive();
      source.addEventListener("ping", alive);
      source.addEventListener("update", ({ data }) => {
        alive();
        onUpdate(JSON.parse(data));
      });
      source.addEventListener("end", () => resolve(true));
      source.addEventListener("error", broken);
      // Unasked for, a snapshot means that the history is no longer the one read so far.
      source.addEventListener("snapshot", broken);
      game.signal.addEventListener("abort", broken, { signal: reading.signal });
    });
  } finally {
    clearTimeout(watchdog);
    reading.abort();
    source.close();
  }
}

/** Every version of a game that is over, each with its view and all cards shown. */
export async function readWholeGame(game, lastVersion) {
  const updates = [];
  for (let attempt = 0; ; attempt++) {
    await readStream(game, { after: updates.length, reveal: true }, (update) => updates.push(update));
    if (updates.length >= lastVersion) return updates;
    await pause(backoffSeconds(attempt), game.signal);
    // Unlike the stream, this says so if the server or the game has gone.
    await game.view();
  }
}
