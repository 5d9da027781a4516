// Keeps the latest view of a game, and its recent history, through any number of dropped connections.

import { backoffSeconds, pause } from "./request.js";
import { readStream } from "./stream.js";

const VERSIONS_KEPT = 150;

export const isOver = (view) => view.status === "finished" || view.status === "aborted";

export class LiveGame {
  #game;
  #onChange;
  #view;
  #history = [];

  /** `onChange(view, history)` is called for each new version. */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
  }

  /** Runs until nothing more can happen. Rejects if the game or the credential has gone. */
  async follow() {
    let breaks = 0;
    await this.#catchUp();
    while (!isOver(this.#view)) {
      const ended = await readStream(this.#game, { after: this.#view.version }, (update) => {
        breaks = 0;
        this.#advance(update);
      });
      if (ended) break;
      await pause(backoffSeconds(breaks++), this.#game.signal);
      await this.#catchUp();
    }
    while (!this.#view.rematch_id && !this.#view.imported) {
      const { version } = await this.#game.viewAfter(this.#view.version);
      if (version !== this.#view.version) await this.#catchUp();
      else await pause(1, this.#game.signal);
    }
  }

  /** The answer to a move is an update too. Whichever copy comes first is used, so a dead stream delays no move. */
  async move(move) {
    try {
      const update = await this.#game.move(move);
      this.#advance(update);
      if (this.#view.version < update.version) await this.#catchUp();
    } catch (error) {
      if (error.status === 409) await this.#catchUp();
      throw error;
    }
  }

  #advance({ version, events, game }) {
    if (version !== this.#view.version + 1) return;
    this.#change(game, [...this.#history, { version, events }].slice(-VERSIONS_KEPT));
  }

  async #catchUp() {
    const before = this.#view;
    const view = await this.#game.view();
    const after = Math.max(0, view.version - VERSIONS_KEPT);
    const history = await this.#game.events(after, view.version - after);
    const overtaken = this.#view !== before && this.#view.version > view.version;
    if (!overtaken) this.#change(view, history);
  }

  #change(view, history) {
    this.#view = view;
    this.#history = history;
    this.#onChange(view, history);
  }
}
