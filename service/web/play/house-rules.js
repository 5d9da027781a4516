// The loser's choice: a named house rule, one of their own, or none.

import { RANKS, rankName, SUITS } from "../game/cards.js";
import { TURN_EFFECTS } from "../game/effects.js";
import { houseRuleDescription, titleOf } from "../game/rules.js";
import { h } from "../ui/dom.js";
import { button, field, form, select, submit } from "../ui/forms.js";

const WITHIN_TWENTY = String.raw`[+\-]?(1?\d|20)`;
const ADDS = {
  label: "Values",
  placeholder: "5, -5",
  pattern: String.raw`\s*${WITHIN_TWENTY}([\s,]+${WITHIN_TWENTY}){0,3}\s*`,
  title: "One to four whole numbers from -20 to 20, with commas between",
};

export function houseRuleChoice({ you, turn, rules }, rulebook, send) {
  const option = (title, description, onclick) =>
    h("button.option", { onclick }, h("b", title), " ", h("span", description));
  const listed = (type) => you.legal_moves.filter((move) => move.type === type);

  const menu = h(
    "div.options",
    { role: "group", "aria-label": "House rules" },
    listed("impose").map((move) =>
      option(titleOf(move.rule), houseRuleDescription(move.rule, rulebook), () => send(move)),
    ),
    option("Invent a rule", houseRuleDescription("custom", rulebook), () => swap(menu, invention)),
    option("No house rule", "Play on as before.", () => send(listed("decline")[0])),
  );
  const invention = inventionForm(
    rules.limit,
    (cards) => send({ type: "impose", turn: turn.number, rule: "custom", cards }),
    () => swap(invention, menu),
  );
  return menu;
}

function swap(shown, other) {
  shown.replaceWith(other);
  other.querySelector("select, button").focus();
}

function inventionForm(limit, onInvent, onBack) {
  const { label, ...checks } = ADDS;
  const adds = field(label, h("input", { name: "add", required: true, autocomplete: "off", ...checks }));
  const sets = field(
    "Total",
    h("input", { name: "set", type: "number", required: true, min: 0, max: limit }),
  );
  const kind = select("kind", Object.entries({ add: "adds", set: "sets the total" }));
  kind.onchange = () => (kind.value === "set" ? adds.replaceWith(sets) : sets.replaceWith(adds));

  const invent = ({ rank, suit, add, set, turn }) => {
    const effect = add ? { add: [...new Set(add.match(/-?\d+/g).map(Number))] } : { set: Number(set) };
    onInvent({ [rank + suit]: turn ? { ...effect, turn } : effect });
  };
  const ranks = RANKS.map((rank) => [rank, rankName(rank)]);
  return form(
    "form.invention",
    invent,
    field("Rank", select("rank", ranks, "8")),
    field("Suit", select("suit", [["", "any suit"], ...Object.entries(SUITS)])),
    field("Effect", kind),
    adds,
    field("And then", select("turn", [["", "nothing"], ...Object.entries(TURN_EFFECTS)])),
    h("div.actions", submit("Set this rule"), button("Back", onBack)),
  );
}
