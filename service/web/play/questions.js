// From a picked card to a whole move: its value, the next player, and the new total.

import { smallCard } from "../cards/card.js";
import { number, signed } from "../game/effects.js";
import { mustAnnounce } from "../game/rules.js";
import { nameTag } from "../table/narration.js";
import { h, words } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

export const playsIn = (view) => view.you.legal_moves.filter(({ type }) => type === "play");

/** What `choice` still leaves open, or null. A listed move's total is passed on only if it is no secret. */
export function nextQuestion(view, choice) {
  const { card } = choice;
  const plays = playsFitting(view, choice);
  const secret = mustAnnounce(view.rules);
  const differing = (key) => [...new Map(plays.map((play) => [play[key], play])).values()];

  if (differing("value").length > 1) {
    const options = differing("value").map(({ value, announce }) => ({
      value,
      makes: secret ? null : announce,
    }));
    return { asks: "value", card, options };
  }
  if (plays.length > 1) {
    const options = plays.map(({ next_seat: seat }) => ({ seat, name: view.players[seat].name }));
    return { asks: "next_seat", card, options };
  }
  if (plays.length === 1 && secret && choice.announce === undefined) {
    return { asks: "announce", card, value: choice.value };
  }
  return null;
}

export const moveFor = (view, choice) => ({ ...playsFitting(view, choice)[0], ...choice });

/** `answer` gets what was settled, or null to put the card back. */
export function questionForm(question, answer) {
  const attributes = { type: "button", "aria-label": "Cancel", title: "Cancel", onclick: () => answer(null) };
  const cancel = h("button.button.round", attributes, icon("cross"));
  return FORMS[question.asks](question, answer, cancel);
}

const FORMS = {
  value: ({ card, options }, answer, cancel) =>
    pickOne(words`Play ${smallCard(card)} as`, cancel, options, ({ value, makes }) => ({
      label: [signed(value), makes !== null && h("small", ` makes ${number(makes)}`)],
      onclick: () => answer({ value }),
    })),

  next_seat: ({ options }, answer, cancel) =>
    pickOne("Who plays next?", cancel, options, ({ seat, name }) => ({
      label: nameTag(name),
      onclick: () => answer({ next_seat: seat }),
    })),

  announce: ({ card, value }, answer, cancel) =>
    form(
      "form.question",
      ({ total }) => answer({ announce: Number(total) }),
      field(
        words`${smallCard(card)} ${value !== undefined && `(${signed(value)}) `}New total?`,
        h("input", {
          name: "total",
          type: "number",
          required: true,
          min: -999999,
          max: 999999,
          autocomplete: "off",
        }),
      ),
      submit("Announce"),
      cancel,
    ),
};

function pickOne(question, cancel, options, describe) {
  return h(
    "div.question",
    { role: "group", "aria-labelledby": "question" },
    h("span", { id: "question" }, question),
    options.map(describe).map(({ label, onclick }) => h("button.button.primary", { onclick }, label)),
    cancel,
  );
}

function playsFitting(view, choice) {
  const settled = ["card", "value", "next_seat"].filter((key) => key in choice);
  return playsIn(view).filter((play) => settled.every((key) => play[key] === choice[key]));
}
