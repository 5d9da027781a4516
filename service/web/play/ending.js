// A game that is over: the standings, and what to do next.

import { isOver } from "../api/live-game.js";
import { credentialOf, keepPass } from "../passes.js";
import { downloadButton } from "../replay/record-file.js";
import { gameLink, replayLink } from "../routes.js";
import { ABORT_REASONS, eventsIn, nameTag } from "../table/narration.js";
import { h, redrawing, words } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { action } from "../ui/notices.js";

export function createEnding({ api, pass }) {
  const { gameId, name } = pass;
  const game = api.game(gameId, credentialOf(pass));
  const [result, actions] = [h("div", { tabindex: -1 }), h("div.actions")];
  const element = h("section.ending", { "aria-label": "Result", hidden: true }, result, actions);

  const rematch = action(async () => {
    const { game: next, id, token, host_token: hostToken } = await game.rematch();
    keepPass({ gameId: next.id, playerId: id, name, token, hostToken });
    location.assign(gameLink(next.id));
  });

  const drawResult = redrawing(result, ({ winner, standings, reason }, players, you) => {
    if (!standings) return h("h2", ABORT_REASONS[reason] ?? ABORT_REASONS.key);
    const placed = ({ seat, place }) => h("li", h("b", place), " ", nameTag(players[seat].name));
    return [
      h("h2", winner === you ? "You win!" : words`${nameTag(players[winner].name)} wins`),
      h("ol.standings", { "aria-label": "Standings" }, standings.map(placed)),
    ];
  });
  const drawActions = redrawing(actions, (rematchId) => [
    pass.token
      ? button(rematchId ? "Join the rematch" : "Rematch", rematch, "primary")
      : rematchId && h("a.button", { href: gameLink(rematchId) }, "Watch the rematch"),
    h("a.button", { href: replayLink(gameId), "data-focus": "replay" }, "Watch the replay"),
    downloadButton(game, gameId),
  ]);

  function show(view, history) {
    if (!isOver(view)) return;
    const end = eventsIn(history).findLast(({ type }) => type === "game_finished" || type === "game_aborted");
    drawResult(end ?? {}, view.players, view.you?.seat);
    drawActions(view.rematch_id);
    if (!element.hidden) return;
    element.hidden = false;
    result.focus();
  }
  return { element, show };
}
