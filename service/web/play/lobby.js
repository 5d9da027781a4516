// A game before its first deal.

import { newBots } from "../game/bots.js";
import { count, titleOf } from "../game/rules.js";
import { dropPass } from "../passes.js";
import { gameLink } from "../routes.js";
import { nameTag } from "../table/narration.js";
import { ruleCard } from "../table/rule-card.js";
import { avatar } from "../table/seats.js";
import { h, redrawing } from "../ui/dom.js";
import { button, linkToShare } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { action } from "../ui/notices.js";
import { joinForm, returnButtons } from "./joining.js";

export function createLobby(context, { id, rules, visibility, max_players: size, turn_seconds: clock }) {
  const { api, pass, rulebook } = context;
  const host = pass.hostToken && api.game(id, pass.hostToken);
  const admits = pass.inviteToken || visibility === "public";
  const link = gameLink(id, pass.inviteToken && { invite: pass.inviteToken });

  const [status, seats, actions] = [h("p", { role: "status" }), h("ul.list"), h("div.actions")];
  const entrance = h(
    "div",
    admits && (pass.token ? linkToShare("Invite link", link).element : joinForm(context)),
    !admits && !pass.token && h("p.aside", "You are watching. To play, ask the host for the invite link."),
  );
  const element = h(
    "section.panel.alone",
    h("h1", `${titleOf(rules.base)} game`),
    status,
    entrance,
    seats,
    actions,
    h("hr"),
    ruleCard(rules),
    clock && h("p.aside", `A turn may take ${count(clock, "second")}.`),
  );

  const remove = action((player) => host.remove(player.id));
  const addBot = action((players) => {
    const names = players.map(({ name }) => name);
    return host.join(newBots(1, rulebook.bots.at(-1), names)[0]);
  });
  const leave = action(async () => {
    await api.game(id, pass.token).remove(pass.playerId);
    dropPass(pass);
    location.hash = "#/";
  });

  function taken(player, waiting) {
    const isYou = player.id === pass.playerId;
    const remover = { "aria-label": `Remove ${player.name}`, onclick: () => remove(player) };
    return h(
      "li",
      avatar(player),
      h("span.grow", nameTag(player.name), h("small", isYou ? " you" : player.bot && " bot")),
      Boolean(host) && waiting && !isYou && h("button.quiet", remover, icon("cross")),
    );
  }
  const drawSeats = redrawing(seats, (players, waiting) => [
    players.map((player) => taken(player, waiting)),
    waiting && h("li.vacant", h("span.avatar"), count(size - players.length, "free seat")),
  ]);
  const drawActions = redrawing(actions, (players, waiting) => {
    if (!waiting) return h("a.button.primary", { href: "#/" }, "Start a new game");
    if (!host) return pass.token ? button("Leave", leave) : returnButtons(context);
    return [
      players.length >= rules.min_players && button("Start now", action(host.start), "primary"),
      button("Add a bot", () => addBot(players)),
      button("Call it off", action(host.abort)),
    ];
  });

  function show({ status: state, players }) {
    const waiting = state === "waiting";
    status.textContent = waiting
      ? `${players.length} of ${size} seats taken. Play starts when the table is full.`
      : "This game was called off before it began.";
    entrance.hidden = !waiting;
    drawSeats(players, waiting);
    drawActions(players, waiting);
  }
  return { element, show };
}
