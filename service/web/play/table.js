// A game in play or just over, for a player or a spectator.

import { isOver } from "../api/live-game.js";
import { createRoom } from "../table/room.js";
import { h, redrawing } from "../ui/dom.js";
import { button, confirmed } from "../ui/forms.js";
import { action } from "../ui/notices.js";
import { createEnding } from "./ending.js";
import { returnButtons } from "./joining.js";
import { createTalk } from "./talk.js";
import { createTurn } from "./turn.js";

export function createTable(context) {
  const { api, pass, live, rulebook } = context;
  const [turn, ending, talk] = [createTurn(context), createEnding(context), createTalk(live)];
  const exits = h("div.actions");
  const room = createRoom({
    rulebook,
    live: true,
    below: [turn.element, h("div.actions.returns", returnButtons(context)), ending.element],
    underLog: talk.element,
    extras: exits,
  });

  const resign = action(async () => {
    if (await confirmed("Resign this game?", "You go out at once, with all your lives.", "Resign")) {
      await live.move({ type: "resign" });
    }
  });
  const callOff = action(async () => {
    if (await confirmed("Call the game off?", "It ends for everyone, with no winner.", "Call it off")) {
      await api.game(pass.gameId, pass.hostToken).abort();
    }
  });
  const drawExits = redrawing(exits, (mayResign, mayCallOff) => [
    mayResign && button("Resign", resign, "faint"),
    mayCallOff && button("Call off a stalled game", callOff, "faint"),
  ]);

  function show(view, history) {
    const { you, players } = view;
    const playing = !isOver(view);
    const canStall = !view.turn_seconds && players.filter(({ bot }) => !bot).length > 1;
    room.show(view, history, you?.seat ?? 0);
    turn.show(view);
    talk.show(view);
    ending.show(view, history);
    drawExits(
      playing && you !== null && !players[you.seat].eliminated,
      playing && canStall && Boolean(pass.hostToken),
    );
  }
  return { element: room.element, show };
}
