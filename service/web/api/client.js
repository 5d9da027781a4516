// The page's one way to the API: the service's own JavaScript client.

import { Client, Problem } from "../../client.js";

export { isOver, newKey, Problem } from "../../client.js";

// A person sees that the page is trying again, and can leave whenever they like.
export const client = new Client(undefined, { giveUpSeconds: 15 * 60 });

/** @type {(error: unknown, ...statuses: number[]) => boolean} */
export const isRefusal = (error, ...statuses) => error instanceof Problem && statuses.includes(error.status);

/**
 * For a promise's catch: these refusals become null.
 * @type {(...statuses: number[]) => (error: unknown) => null}
 */
export const nullIf =
  (...statuses) =>
  (error) => {
    if (!isRefusal(error, ...statuses)) throw error;
    return null;
  };

/** @param {string} time by the server's clock */
export const secondsUntil = (time) => (Date.parse(time) - client.now()) / 1000;
