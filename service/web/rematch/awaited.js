// In a rematch's lobby: those of the game before who have not sat down.

import { asPlayerOf } from "../admission/admit.js";
import { client, nullIf } from "../api/client.js";
import { t } from "../language/language.js";
import { nameTag } from "../table/names.js";
import { h, redraw } from "../ui/dom.js";
import { showFailure } from "../ui/notices.js";
import { answersTo } from "./answers.js";

/** @param {Sitting} sitting */
export function createAwaited({ live, signal }) {
  const element = h("ul.list.continued");
  const id = live.view.rematch_of;
  /** @type {View | null} */
  let before = null;

  /** @param {string} id */
  async function readGameBefore(id) {
    before = await client.request("GET /v1/games/{id}", asPlayerOf(id, signal)).catch(nullIf(401, 404));
    show(live.view);
  }
  if (id) readGameBefore(id).catch(showFailure);

  /** @param {View} view */
  function show(view) {
    if (!before) return;
    const { players } = before;
    const absent = answersTo({ ...before, declined: view.declined }, view).filter(
      ({ answer }) => answer === "declined" || (answer === "asked" && view.status === "waiting"),
    );
    redraw(element, absent, () =>
      absent.map(({ player, answer }) =>
        h(
          "li.vacant",
          h("span.avatar"),
          h("span.grow", nameTag(player, players)),
          h("span.state", t(`rematch.${answer}`)),
        ),
      ),
    );
  }
  return { element, show };
}
