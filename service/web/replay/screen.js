// A past game, one version at a time. The service supplies each view, so no rule is applied here.

import { isOver } from "../api/live-game.js";
import { readWholeGame } from "../api/stream.js";
import { effectsIn } from "../game/effects.js";
import { credentialOf, passFor } from "../passes.js";
import { gameLink, replayLink } from "../routes.js";
import { createHand } from "../table/hand.js";
import { createRoom } from "../table/room.js";
import { h } from "../ui/dom.js";
import { field, linkToShare, select } from "../ui/forms.js";
import { createChart } from "./chart.js";
import { downloadButton } from "./record-file.js";
import { createTransport } from "./transport.js";

const VERSIONS_IN_LOG = 40;

export async function replayScreen({ api, id, query, signal, show }) {
  const game = api.game(id, credentialOf(passFor(id)));
  const [last, rulebook] = await Promise.all([game.view(), api.rulebook()]);
  if (!isOver(last) || last.round === 0) return show(nothingToReplay(last));
  const frames = framesOf(await readWholeGame(game, last.version));

  const hands = last.players.map(({ seat, name }) => [String(seat), `${name}’s view`]);
  const viewpoint = select("seat", [["", "All hands"], ...hands], query.get("seat"));
  const hand = createHand("Near player’s hand");
  const share = linkToShare("Link to this move", "");
  const chart = createChart(frames, (index) => transport.seek(index));
  const transport = createTransport({ frames, signal, onMove: draw, extra: field("Show", viewpoint) });
  const room = createRoom({
    rulebook,
    live: false,
    below: [
      hand.element,
      h("section.panel.timeline", { "aria-label": "Timeline" }, chart.element, transport.element),
    ],
    extras: h("div.sharing", last.visibility !== "private" && share.element, downloadButton(game, id)),
  });

  function draw(index) {
    const { version, game: revealed } = frames[index];
    const seat = viewpoint.value === "" ? null : Number(viewpoint.value);
    const history = frames.slice(Math.max(0, index - VERSIONS_IN_LOG), index + 1);
    room.show(seenFrom(seat, revealed), history, seat ?? 0);
    hand.show(revealed.players[seat ?? 0].hand, effectsIn(revealed));
    chart.show(index);
    share.input.value = replayLink(id, seat === null ? { version } : { version, seat });
  }

  viewpoint.onchange = () => draw(transport.position());
  show(room.element);
  document.title = "Replay · ninetynine";
  transport.seek(frames.findIndex(({ version }) => version === Number(query.get("version"))));
}

/** From the first deal to the version that ended the game. */
function framesOf(updates) {
  const end = updates.findIndex(({ game }) => isOver(game));
  return updates.slice(0, end + 1).filter(({ game }) => game.round > 0);
}

function seenFrom(seat, view) {
  const hidden = (player) => (seat === null || player.seat === seat ? player : { ...player, hand: null });
  return { ...view, you: null, players: view.players.map(hidden) };
}

function nothingToReplay(view) {
  return h(
    "section.panel.alone",
    h("h1", "Nothing to replay"),
    h("p", isOver(view) ? "This game ended before a card was dealt." : "This game is not over yet."),
    h("a.button.primary", { href: gameLink(view.id) }, "Go to the table"),
  );
}
