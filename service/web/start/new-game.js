// Choosing the rules and the company.

import { newBots } from "../game/bots.js";
import { titleOf } from "../game/rules.js";
import { keepPass, lastName } from "../passes.js";
import { gameLink } from "../routes.js";
import { ruleCard } from "../table/rule-card.js";
import { h, redrawing } from "../ui/dom.js";
import { field, form, nameIn, nameInput, select, submit } from "../ui/forms.js";
import { action } from "../ui/notices.js";

const MOST_PLAYERS = 20;
const DEFAULT_PRESET = "classic";
const BOT_DELAY_MS = 1100;
const PACES = [
  [2000, "Slow"],
  [BOT_DELAY_MS, "Steady"],
  [500, "Quick"],
  [0, "Instant"],
];
const CLOCKS = [
  ["", "None"],
  [15, "15 s"],
  [30, "30 s"],
  [60, "1 min"],
  [300, "5 min"],
];
const VISIBILITIES = [
  ["unlisted", "Invited"],
  ["public", "Anyone"],
];

export function newGamePanel(api, { presets, bots }, access) {
  const name = nameInput(lastName());
  const botCount = h("input", {
    name: "count",
    type: "number",
    required: true,
    value: 2,
    max: MOST_PLAYERS - 1,
  });
  const seatCount = h("input", {
    name: "seats",
    type: "number",
    required: true,
    value: 4,
    max: MOST_PLAYERS,
  });
  const summary = h("div.summary");
  const drawSummary = redrawing(summary, ruleCard);
  let rules;

  function pick(preset) {
    rules = presets[preset];
    drawSummary(rules);
    raiseMinimum(botCount, rules.min_players - 1);
    raiseMinimum(seatCount, rules.min_players);
  }
  pick(DEFAULT_PRESET);

  const create = action(async (others, options) => {
    if (!access.isGranted()) return;
    const you = { name: nameIn(name) };
    const request = { rules: rules.base, players: [you, ...others], ...options };
    const created = await api.createGame(request, access.key());
    const { game, players, host_token: hostToken, invite_token: inviteToken } = created;
    keepPass({
      gameId: game.id,
      ...you,
      playerId: players[0].id,
      token: players[0].token,
      hostToken,
      inviteToken,
    });
    location.assign(gameLink(game.id));
  });
  const playBots = ({ count, bot, pace }) =>
    create(newBots(Number(count), bot, [nameIn(name)]), { bot_delay_ms: Number(pace) });
  const invite = ({ seats, clock, visibility }) =>
    create([], {
      max_players: Number(seats),
      turn_seconds: Number(clock) || null,
      visibility,
      bot_delay_ms: BOT_DELAY_MS,
    });

  const presetOption = (preset) => {
    const radio = {
      type: "radio",
      name: "rules",
      checked: preset === DEFAULT_PRESET,
      onchange: () => pick(preset),
    };
    return h("label", h("input", radio), titleOf(preset));
  };
  const others = Object.keys(presets).filter((preset) => preset !== DEFAULT_PRESET);
  const skills = bots.map((bot) => [bot, titleOf(bot)]);

  return h(
    "section.panel.new-game",
    { "aria-label": "New game" },
    h(
      "div.choices",
      field("Your name", name),
      h("fieldset.presets", h("legend", "Rules"), h("div", [DEFAULT_PRESET, ...others].map(presetOption))),
    ),
    summary,
    form(
      "form.company",
      playBots,
      h("h2", "Against bots"),
      field("Bots", botCount),
      field("Skill", select("bot", skills, "greedy")),
      field("Pace", select("pace", PACES, BOT_DELAY_MS)),
      submit("Play now"),
    ),
    form(
      "form.company",
      invite,
      h("h2", "With friends"),
      field("Seats", seatCount),
      field("Turn clock", select("clock", CLOCKS)),
      field("Open to", select("visibility", VISIBILITIES)),
      h("button.button", "Make an invite link"),
    ),
  );
}

function raiseMinimum(input, minimum) {
  input.min = minimum;
  if (input.valueAsNumber < minimum) input.value = minimum;
}
