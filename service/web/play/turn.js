// Below the table: whose turn it is, your hand, and whatever you are being asked.

import { rankName, rankOf } from "../game/cards.js";
import { effectOf, effectsIn, number } from "../game/effects.js";
import { createHand } from "../table/hand.js";
import { nameTag } from "../table/narration.js";
import { h, redrawing, words } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { action, announce } from "../ui/notices.js";
import { createClock } from "./clock.js";
import { houseRuleChoice } from "./house-rules.js";
import { moveFor, nextQuestion, playsIn, questionForm } from "./questions.js";

export function createTurn({ api, live, rulebook }) {
  let view;
  // What has been settled of this turn's play: { card, value?, next_seat?, announce? }
  let choice = null;

  const [headline, drawer, asking] = [h("h2.headline", { tabindex: -1 }), h("span"), h("div.asking")];
  const hand = createHand("Your hand", (card) => choose({ card }));
  const clock = createClock(api);
  const element = h(
    "section.turn",
    { "aria-label": "Your seat", onkeydown: ({ key }) => key === "Escape" && choice && choose(null) },
    h("div.prompt", headline, asking, drawer, clock.element),
    hand.element,
  );

  const send = action(async (move) => {
    element.ariaBusy = true;
    await live.move(move).finally(() => (element.ariaBusy = false));
  });
  const drawCard = action(() => live.move({ type: "draw" }));

  const drawHeadline = redrawing(headline, ({ name, text }) => words`${name && nameTag(name)}${text}`);
  const drawDrawer = redrawing(drawer, (owed) => owed && button("Draw your card", drawCard, "primary"));
  const drawAsking = redrawing(asking, (turn, question) => {
    if (question === "house_rule") return houseRuleChoice(view, rulebook, send);
    return question && questionForm(question, (answer) => choose(answer && { ...choice, ...answer }));
  });

  function choose(wanted) {
    if (element.ariaBusy === "true") return;
    if (wanted && !nextQuestion(view, wanted)) {
      // An open question stays as it is until the move is taken, so a refusal loses no answer.
      send(moveFor(view, wanted));
    } else {
      choice = wanted;
      draw();
      focusNextStep();
    }
  }

  function draw() {
    const { you, turn } = view;
    const setsRule = isYourTurn(view) && turn.expects === "house_rule";
    const question = setsRule ? "house_rule" : choice && nextQuestion(view, choice);
    element.classList.toggle("yours", isYourTurn(view));
    headline.classList.toggle("unseen", Boolean(question) && !setsRule);
    drawHeadline(headlineOf(view));
    drawAsking(turn.number, question);
    drawDrawer(you?.legal_moves.some(({ type }) => type === "draw") ?? false);

    const playable = isYourTurn(view) && !setsRule ? playsIn(view).map(({ card }) => card) : null;
    hand.show(you?.hand ?? [], effectsIn(view), playable, choice?.card);
    hand.element.hidden = !you?.hand.length || (setsRule && view.rules.after_loss === "redeal");
    clock.show(view, isYourTurn(view));
  }

  function focusNextStep() {
    const asked = choice && asking.querySelector("input, button");
    const next = asked ?? hand.element.querySelector("[aria-disabled=false]") ?? headline;
    next.focus({ preventScroll: !asked });
  }

  function show(latest) {
    const isNewTurn = latest.turn?.number !== view?.turn?.number;
    view = latest;
    element.hidden = !view.turn;
    document.title = isYourTurn(view) ? "Your turn · ninetynine" : "ninetynine";
    if (!view.turn) return clock.show(view, false);
    if (isNewTurn || (choice && !nextQuestion(view, choice))) choice = null;

    draw();
    if (isNewTurn && isYourTurn(view))
      announce(`${headline.textContent} The total is ${number(view.total)}.`);
    // Never take the focus from someone who is typing or reading elsewhere.
    const focused = document.activeElement;
    if (view.you && (focused.matches("body, main") || (isNewTurn && element.contains(focused)))) {
      focusNextStep();
      if (isNewTurn && isYourTurn(view)) bringIntoView();
    }
  }

  /** On a small screen: as much of the table as fits above the hand. */
  function bringIntoView() {
    element.parentElement.scrollIntoView({ block: "nearest" });
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, show };
}

const isYourTurn = ({ you, turn }) => you !== null && turn?.seat === you.seat;

function headlineOf(view) {
  const { you, turn, players, top_card: top } = view;
  if (!isYourTurn(view)) {
    const doing = turn.expects === "play" ? " is to play." : " is choosing a house rule.";
    const role = you ? players[you.seat].eliminated && " You are out." : " You are watching.";
    return { name: players[turn.seat].name, text: doing + (role || "") };
  }
  if (turn.expects === "house_rule") return { text: "You lost a life, so you may set a house rule." };
  const plays = playsIn(view);
  if (plays.length === 0) return { text: "Your turn. You must draw first." };
  const blocks = top && effectOf(top, effectsIn(view)).turn === "block_draw";
  const forced = blocks && plays.every(({ card }) => rankOf(card) === rankOf(top));
  return { text: `Your turn. ${forced ? `Answer with your ${rankName(rankOf(top))}.` : "Play a card."}` };
}
