// All of your games, a page at a time.

import { setTitle } from "../frame/title.js";
import { t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { action } from "../ui/notices.js";
import { OwnGames, PAGE } from "./list.js";
import { drawRows } from "./rows.js";

/** @param {Visit} visit */
export async function gamesScreen({ signal, show, rulebook }) {
  const own = new OwnGames(signal);
  const list = h("ul.list");
  const none = h(
    "div.stack",
    h("p.aside", t("games.none")),
    h("a.button.primary", { href: "#/" }, t("page.start_over")),
  );
  let shown = PAGE;
  const more = button(
    t("page.more"),
    action(async () => {
      await own.readMore();
      shown += PAGE;
      draw();
    }),
  );

  function draw() {
    const { games, hasMore } = own;
    drawRows(list, games.slice(0, shown), rulebook);
    none.hidden = games.length > 0;
    more.hidden = !hasMore && games.length <= shown;
  }

  setTitle(t("games.title"));
  own.changes.listen(draw);
  await own.readMore();
  show(h("section.panel.alone.wide", h("h1", t("games.title")), list, none, more));
}
