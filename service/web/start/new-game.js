// Choosing the rules and the company.

import { showAtField } from "../editor/refusals.js";
import { duration } from "../language/formats.js";
import { named, t } from "../language/language.js";
import { logInAs } from "../person/login.js";
import { nameField } from "../person/name-field.js";
import { link } from "../routes.js";
import { h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";
import { action, showNotice } from "../ui/notices.js";
import { apiKey } from "./api-key.js";
import { keepChoice, keptChoices, STEADY_PACE_MS } from "./choices.js";
import { createGame, playAgainstBots } from "./creating.js";
import { createRulesChoice } from "./rules-choice.js";

const MOST_PLAYERS = 20;
const PACES = { slow: 2000, steady: STEADY_PACE_MS, quick: 500, instant: 0 };
const CLOCKS = [15, 30, 60, 300, 86400];

/**
 * @param {Visit} visit
 * @param {boolean} needsKey
 */
export function newGamePanel({ rulebook, signal }, needsKey) {
  const kept = keptChoices();
  const name = nameField();
  const rules = createRulesChoice(rulebook, kept.rules);
  /** @type {(key: "count" | "seats" | "players", max: number) => HTMLInputElement} */
  const amount = (key, max) =>
    h("input", { name: key, type: "number", required: true, value: kept[key], max });
  const [bots, seats, players] = [
    amount("count", MOST_PLAYERS - 1),
    amount("seats", MOST_PLAYERS),
    amount("players", MOST_PLAYERS),
  ];

  const go = action(async (/** @type {() => Promise<string>} */ addressOfGame) => {
    if (needsKey && !apiKey()) {
      document.getElementById("api-key")?.focus();
      return showNotice(t("key.needed"));
    }
    try {
      location.assign(await addressOfGame());
    } catch (error) {
      if (!showAtField(rules.details, error)) throw error;
    }
  });

  const againstBots = form(
    "form.company",
    ({ count, bot, pace }) =>
      go(() =>
        playAgainstBots(rules.read(), { count: Number(count), bot, pace: Number(pace) }, signal, name.read()),
      ),
    h("h2", t("start.against_bots")),
    field(t("start.bots"), bots),
    field(
      t("start.skill"),
      select(
        "bot",
        rulebook.bots.map((bot) => [bot, named("bot", bot)]),
        kept.bot,
      ),
    ),
    field(
      t("start.pace"),
      select(
        "pace",
        Object.entries(PACES).map(([pace, delay]) => [delay, named("pace", pace)]),
        kept.pace,
      ),
    ),
    submit(t("start.play_now")),
  );
  // So that Enter in the name plays at once.
  againstBots.id = "against-bots";
  name.input.setAttribute("form", againstBots.id);
  const playAtOnce = h("button.button.primary.at-once", { form: againstBots.id }, t("start.play_now"));

  /** @param {Record<string, string>} values */
  const invitation = ({ seats, clock, visibility }) => ({
    rules: rules.read(),
    max_players: Number(seats),
    turn_seconds: Number(clock) || null,
    visibility: /** @type {View["visibility"]} */ (visibility),
    bot_delay_ms: STEADY_PACE_MS,
  });
  const clocks = [...CLOCKS.map((seconds) => [seconds, duration(seconds)]), ["", t("start.no_clock")]];
  const visibilities = ["unlisted", "public", "private"].map((each) => [each, named("visibility", each)]);
  const withFriends = form(
    "form.company",
    (values) => go(() => createGame(invitation(values), signal, name.read())),
    h("h2", t("start.with_friends")),
    field(t("start.seats"), seats),
    field(t("start.clock"), select("clock", clocks, kept.clock)),
    field(t("start.open_to"), select("visibility", visibilities, kept.visibility)),
    h("button.button", t("start.invite")),
  );

  const [matchNote, search] = [h("p.aside"), h("button.button", t("match.title"))];
  const withAnyone = form(
    "form.company.ranked",
    (values) =>
      go(() => logInAs(name.read()).then(() => link("match", { rules: `${rules.read()}`, ...values }))),
    h("h2", t("start.with_anyone")),
    field(t("start.players"), players),
    matchNote,
    search,
  );

  function fitToRules() {
    const chosen = rules.read();
    const isPreset = typeof chosen === "string";
    // What the editor holds may be out of range, which is for the service to say.
    const least = Number((isPreset ? rulebook.presets[chosen] : chosen).min_players);
    const fewest = Number.isInteger(least) && least >= 2 && least <= MOST_PLAYERS ? least : 2;
    setMinimum(bots, fewest - 1);
    setMinimum(seats, fewest);
    setMinimum(players, fewest);
    search.disabled = !isPreset;
    matchNote.textContent = t(isPreset ? "start.match_note" : "start.match_presets_only");
  }
  fitToRules();

  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    keepChoice(target.name, target.value);
    if (!target.form) fitToRules();
  }
  return h(
    "section.panel.new-game",
    { "aria-label": t("start.new_game"), onchange },
    h("div.choices", h("div.inline", name.element, playAtOnce), rules.picker),
    rules.details,
    h("div.companies", againstBots, withFriends, !needsKey && withAnyone),
  );
}

/** @type {(input: HTMLInputElement, minimum: number) => void} The person's own choice returns where it can. */
function setMinimum(input, minimum) {
  const chosen = /** @type {Record<string, string>} */ (keptChoices())[input.name];
  input.min = String(minimum);
  input.value = String(Math.max(minimum, Number(chosen) || 0));
}
