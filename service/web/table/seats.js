// The players around the table.

import { cardBack, smallCard } from "../cards/card.js";
import { count, livesText } from "../game/rules.js";
import { h, unseen } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameTag } from "./narration.js";

const graphemes = new Intl.Segmenter();

export function avatar({ name, bot, id }) {
  const initial = graphemes.segment(name.trim()).containing(0)?.segment.toUpperCase();
  const style = { "--hue": (id * 67 + 330) % 360 };
  return h("span.avatar", { style, "aria-hidden": true }, bot ? icon("bot") : initial);
}

/** The others, from the near player's left, over the top of the table, to their right. */
export function farSeats(players, near, table) {
  const others = [...players.slice(near + 1), ...players.slice(0, near)];
  const step = Math.min(90, 270 / others.length);
  return others.map((player, index) => {
    const angle = `${(index - (others.length - 1) / 2) * step}deg`;
    return h("li", { style: { "--angle": angle } }, plate(player, table), heldCards(player));
  });
}

/** `table` is { lives: at the start, onTurn, winner, you }, the last three as seats. */
export function plate(player, table) {
  const standing = standingOf(player, table);
  return h(
    "div.plate",
    { "data-standing": standing, "aria-current": player.seat === table.onTurn, title: player.name },
    avatar(player),
    h("span.who", nameTag(player.name), player.seat === table.you && h("small", "you")),
    player.bot && unseen("bot"),
    tokens(player.lives, table.lives),
    standing && h("span.standing", standing),
  );
}

function standingOf({ seat, eliminated }, { onTurn, winner }) {
  if (seat === winner) return "winner";
  if (seat === onTurn) return "to play";
  return eliminated ? "out" : null;
}

function tokens(left, atStart) {
  return h(
    "span.lives",
    { role: "img", "aria-label": livesText(left) },
    Array.from({ length: atStart }, (_, index) => h(index < left ? "i.token" : "i.token.spent")),
  );
}

function heldCards({ hand, cards }) {
  const slot = (card) => h("span.slot", card);
  if (hand) return h("div.held", hand.map(smallCard).map(slot));
  const backs = Array.from({ length: cards }, cardBack);
  const attributes = { role: "img", "aria-label": count(cards, "card"), "data-cards": cards };
  return h("div.held.face-down", attributes, backs.map(slot));
}
