/**
 * News that several parts of the page draw from.
 * @template [Cause=void]
 */
export class Changes {
  /** @type {Set<(cause: Cause) => unknown>} */
  #listeners = new Set();

  /** @type {(listener: (cause: Cause) => unknown, until?: AbortSignal) => void} */
  listen(listener, until) {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {Cause} cause */
  tell(cause) {
    for (const listener of [...this.#listeners]) listener(cause);
  }
}
