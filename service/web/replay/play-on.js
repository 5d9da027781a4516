// A new game from a position of a past one: you in one seat, and bots in the others.

import { client } from "../api/client.js";
import { named, t } from "../language/language.js";
import { lastName } from "../person/login.js";
import { newBots } from "../start/bots.js";
import { keptChoices } from "../start/choices.js";
import { asCreator, keepCreated } from "../start/creating.js";
import { plainName } from "../table/names.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";

/**
 * A lost position, or the end, is played on from the move before it.
 * @type {(frames: import("./frames.js").Frame[], shown: number, ownSeat: number, admission: Admission, rulebook: Rulebook) => Promise<void>}
 */
export async function playOnFrom(frames, shown, ownSeat, { call }, { bots }) {
  const move = frames.findLastIndex(({ game, loss }, index) => index <= shown && !loss && game.turn);
  const { game, version } = frames[Math.max(0, move)];
  const { players } = game;
  const seats = players
    .filter(({ eliminated }) => !eliminated)
    .map((player) => [player.seat, plainName(player, players)]);

  /** @type {Record<string, string> | undefined} */
  const chosen = await ask(t("fork.title"), (answer, cancel) =>
    form(
      "form.stack",
      answer,
      h("p", t("fork.note", { move })),
      h(
        "div.inline",
        field(t("fork.seat"), select("seat", seats, ownSeat)),
        field(
          t("start.skill"),
          select(
            "bot",
            bots.map((bot) => [bot, named("bot", bot)]),
            "expert",
          ),
        ),
      ),
      h("div.actions", submit(t("fork.play")), cancel),
    ),
  );
  if (!chosen) return;

  const { token, seat } = await asCreator();
  const others = newBots(players.length - 1, chosen.bot, [lastName()]);
  const body = {
    version,
    players: [...others.slice(0, Number(chosen.seat)), seat, ...others.slice(Number(chosen.seat))],
    bot_delay_ms: Number(keptChoices().pace),
    ...(call.token && call.token !== token && { token: call.token }),
  };
  location.assign(
    keepCreated(await client.fork(call.path.id, body, { token, signal: call.signal }), Number(chosen.seat)),
  );
}
