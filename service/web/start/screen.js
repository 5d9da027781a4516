// The first screen: a new game, a game to join or go back to, or a record to watch.

import { pause } from "../api/request.js";
import { cardFace } from "../cards/card.js";
import { titleOf } from "../game/rules.js";
import { keepPass, keptSeats } from "../passes.js";
import { recordPicker } from "../replay/record-file.js";
import { gameLink } from "../routes.js";
import { nameTag } from "../table/narration.js";
import { h, redrawing, words } from "../ui/dom.js";
import { createAccess } from "./access.js";
import { newGamePanel } from "./new-game.js";

const REFRESH_SECONDS = 10;
const SEATS_SHOWN = 4;

export async function startScreen({ api, signal, show }) {
  const [rulebook, games] = await Promise.all([api.rulebook(), api.openGames().catch(nullIfKeyNeeded)]);
  const access = createAccess(games === null);
  const [tables, seats] = [h("div"), keptSeats().slice(0, SEATS_SHOWN)];
  const panel = (title, content) => h("section.panel", { "aria-label": title }, h("h2", title), content);

  show(
    h(
      "div.start",
      hero(),
      access.element,
      newGamePanel(api, rulebook, access),
      h(
        "div.more",
        seats.length > 0 && panel("Your games", h("ul.list", seats.map(keptSeat))),
        games && panel("Open tables", tables),
        panel("Watch a past game", recordPicker(api, access)),
      ),
    ),
  );

  const drawTables = redrawing(tables, openTables);
  for (let latest = games; latest; latest = document.hidden ? latest : await api.openGames()) {
    drawTables(latest);
    await pause(REFRESH_SECONDS, signal);
  }
}

function nullIfKeyNeeded(error) {
  if (error.status !== 401) throw error;
  return null;
}

function hero() {
  const cards = ["JC", "9D", "KS", "9H", "QD"];
  const fanned = (card, index) => h("span", { style: { "--from-middle": index - 2 } }, cardFace(card));
  return h(
    "header.hero",
    h(
      "div",
      h("h1", "Don’t go past ", h("em", "99"), "."),
      h(
        "p",
        "Each card you play moves the total. Tip it over and you lose a life. The last player alive wins.",
      ),
    ),
    h("div.fan", { "aria-hidden": true }, cards.map(fanned)),
  );
}

function openTables(games) {
  if (games.length === 0)
    return h("p.aside", "Nobody is waiting. Open a game to anyone, and it is listed here.");
  const row = ({ id, rules, players, max_players: size }) =>
    h(
      "li",
      h(
        "span.grow",
        players.length > 0 ? words`${nameTag(players[0].name)}’s table` : "An empty table",
        h("small.line", `${titleOf(rules)}, ${players.length} of ${size} seats taken`),
      ),
      h("a.button", { href: gameLink(id), "data-focus": id }, "Join"),
    );
  return h("ul.list", games.map(row));
}

function keptSeat(seat) {
  const when = new Date(seat.keptAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    h("span.grow", words`As ${nameTag(seat.name)}`, h("small.line", when)),
    h("a.button", { href: gameLink(seat.gameId), onclick: () => keepPass(seat) }, "Open"),
  );
}
