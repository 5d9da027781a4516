// At the end of a game: the offer of another, and who has taken it up.

import { client, isOver, nullIf } from "../api/client.js";
import { t } from "../language/language.js";
import { gameLink } from "../routes.js";
import { nameTag } from "../table/names.js";
import { h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { action, showFailure } from "../ui/notices.js";
import { answersTo } from "./answers.js";
import { askForRematch, declineRematch } from "./asking.js";

/** @param {Sitting} sitting */
export function createRematchOffer({ live, signal, admission }) {
  const [roll, buttons] = [h("div.roll", { role: "status" }), h("span.passing")];
  const ask = action(() => askForRematch(admission.call));
  const decline = action(() => declineRematch(admission.call));
  /** @type {string | null} */
  let offered = null;
  /** @type {View | null} */
  let next = null;

  /** @param {string} nextId A private rematch cannot be seen until one sits in it. */
  async function follow(nextId) {
    for await (const { game } of client.follow(nextId, { signal })) {
      if (nextId !== offered) return;
      next = game;
      show(live.view);
      if (game.status !== "waiting") return;
    }
  }

  /** @param {View} view */
  function show(view) {
    if (view.rematch_id !== offered) {
      [offered, next] = [view.rematch_id, null];
      if (offered) follow(offered).catch(nullIf(401, 404)).catch(showFailure);
    }
    const stage = stageOf(view, next);
    const answers = answersTo(view, next);
    const own = answers.find(({ player }) => player.id === view.you?.id)?.answer;
    const told = answers.filter(
      ({ player, answer }) =>
        answer === "declined" || (stage === "open" && next && player.id !== view.you?.id),
    );

    redraw(roll, [stage, told], () => [
      stage !== "none" && h("b", t(`rematch.stage_${stage}`)),
      told.map(({ player, answer }) =>
        h("span.state", { "data-kind": answer }, nameTag(player, view.players), " ", t(`rematch.${answer}`)),
      ),
    ]);
    redraw(buttons, [stage, own, offered], () => {
      const mayAsk = own && view.rematch;
      const kind = view.rated && stage !== "open" ? "plain" : "primary";
      if (mayAsk && stage === "none") return button(t("rematch.ask"), ask, kind);
      if (mayAsk && stage === "off") return button(t("rematch.offer_again"), ask, kind);
      if (mayAsk && stage === "open" && own !== "in") {
        return [
          button(t("rematch.join"), ask, kind),
          own !== "declined" && button(t("rematch.decline"), decline),
        ];
      }
      const label = t(own === "in" ? "rematch.go" : "rematch.watch");
      return (
        offered &&
        stage !== "off" &&
        h(own === "in" ? "a.button.primary" : "a.button", { href: gameLink(offered) }, label)
      );
    });
  }
  return { roll, buttons, show };
}

/** @type {(view: View, next: View | null) => "none" | "open" | "begun" | "off"} */
function stageOf(view, next) {
  if (!view.rematch_id) return "none";
  if (next?.round) return "begun";
  return next && isOver(next) ? "off" : "open";
}
