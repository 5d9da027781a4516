// The first screen remembers what was last chosen on it.

import { DEFAULT_PRESET } from "../rules/wording.js";
import { everyTab } from "../ui/storage.js";

export const STEADY_PACE_MS = 1100;

const DEFAULTS = {
  rules: DEFAULT_PRESET,
  count: "2",
  bot: "greedy",
  pace: `${STEADY_PACE_MS}`,
  seats: "4",
  clock: "60",
  visibility: "unlisted",
  players: "2",
};

/** @type {() => typeof DEFAULTS} */
export const keptChoices = () => ({ ...DEFAULTS, ...everyTab.get("choices") });

/** @type {(name: string, value: string) => void} */
export function keepChoice(name, value) {
  if (name in DEFAULTS) everyTab.set("choices", { ...keptChoices(), [name]: value });
}
