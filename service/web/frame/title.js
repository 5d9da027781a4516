// The tab's title, which says when it is your turn.

import { gamesOnYourTurn, runningChanges } from "../games/running.js";
import { t } from "../language/language.js";

/** @type {{ screen?: string, isYourTurn?: boolean }} */
let shown = {};

/**
 * A table's tab speaks for that table alone, so that twelve can be told apart. Others speak for all your games.
 * @type {(screen?: string, isYourTurn?: boolean) => void}
 */
export function setTitle(screen, isYourTurn) {
  shown = { screen, isYourTurn };
  const count = isYourTurn === undefined ? gamesOnYourTurn().length : Number(isYourTurn);
  document.title = [count > 0 ? t("page.your_turn", { count }) : screen, "ninetynine"]
    .filter(Boolean)
    .join(" · ");
}

runningChanges.listen(() => setTitle(shown.screen, shown.isYourTurn));
