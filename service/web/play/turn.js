// Below the table: whose turn it is, your hand, and whatever you are being asked.

import { isYourTurn } from "../games/running.js";
import { t } from "../language/language.js";
import { effectsIn } from "../rules/effects.js";
import { createHand } from "../table/hand.js";
import { fill, find, h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { action, announce } from "../ui/notices.js";
import { createClock } from "./clock.js";
import { headlineOf, timeoutWarning } from "./headline.js";
import { houseRuleChoice } from "./house-rules.js";
import { moveFor, nextQuestion, playsIn, questionForm } from "./questions.js";

/** @param {Sitting} sitting */
export function createTurn({ live, rulebook, signal }) {
  let { view, history } = live;
  /** @type {number | undefined} */
  let turnShown;
  /** @type {import("./questions.js").Choice | null} What has been settled of this turn's play. */
  let choice = null;
  let picked = 0;

  const [headline, drawer, asking] = [h("h2.headline", { tabindex: -1 }), h("span"), h("div.asking")];
  const warning = h("p.note.urgent", { role: "status" });
  const hand = createHand(t("turn.hand"), (card, index) => choose({ card }, index));
  const clock = createClock(signal);
  const element = h(
    "section.turn",
    { "aria-label": t("turn.title"), onkeydown: ({ key }) => key === "Escape" && choice && choose(null) },
    warning,
    h("div.prompt", headline, asking, drawer, clock.element),
    hand.element,
  );

  /** @param {Move} move */
  async function make(move) {
    element.ariaBusy = "true";
    await live.move(move).finally(() => element.removeAttribute("aria-busy"));
  }
  const send = action(make);
  const drawCard = action(() => live.move({ type: "draw" }));

  /** @type {(wanted: typeof choice, index?: number) => void} */
  function choose(wanted, index = picked) {
    if (element.ariaBusy) return;
    // An open question stays as it is until the move is taken, so a refusal loses no answer.
    if (wanted && !nextQuestion(view, wanted)) return void send(moveFor(view, wanted));
    [choice, picked] = [wanted, index];
    draw();
    if (choice) focusNextStep();
    else hand.element.querySelectorAll("button")[picked]?.focus({ preventScroll: true });
  }

  function draw() {
    const { you, turn } = view;
    if (!turn) return;
    const setsRule = isYourTurn(view) && turn.expects === "house_rule";
    const question = choice && nextQuestion(view, choice);
    element.classList.toggle("yours", isYourTurn(view));
    headline.classList.toggle("unseen", Boolean(question));
    fill(headline, headlineOf(view, turn, history));
    const caution = timeoutWarning(view, history);
    redraw(warning, caution, () => caution || null);
    redraw(asking, [turn.number, question], () => {
      if (setsRule) return houseRuleChoice(view, turn.number, rulebook, make);
      return (
        question &&
        questionForm(question, view, (answer) => choose(answer && choice && { ...choice, ...answer }))
      );
    });
    const isOwed = you?.legal_moves.some(({ type }) => type === "draw");
    redraw(drawer, isOwed, () => isOwed && button(t("turn.draw"), drawCard, "primary"));

    const playable = isYourTurn(view) && !setsRule ? playsIn(view).map(({ card }) => card) : null;
    hand.show(you?.hand ?? [], effectsIn(view), playable, choice ? picked : -1);
    hand.element.hidden = !you?.hand.length || (setsRule && view.rules.after_loss === "redeal");
  }

  function focusNextStep() {
    const asked = choice && find(asking, "input, select, button");
    const next = asked ?? find(hand.element, "[aria-disabled=false]") ?? headline;
    next.focus({ preventScroll: !asked });
  }

  /** @type {(latest: View, past: Entry[]) => void} */
  function show(latest, past) {
    const isNewTurn = latest.turn?.number !== turnShown;
    [view, history, turnShown] = [latest, past, latest.turn?.number];
    element.hidden = !view.turn;
    clock.show(view);
    if (!view.turn) return hand.show([], {});
    if (isNewTurn || (choice && !nextQuestion(view, choice))) choice = null;

    draw();
    if (isNewTurn && isYourTurn(view))
      announce(`${headline.textContent} ${t("turn.total_is", { total: view.total })}`);
    // Never take the focus from someone who is typing or reading elsewhere.
    const focused = document.activeElement;
    if (view.you && (focused?.matches("body, main") || (isNewTurn && element.contains(focused)))) {
      focusNextStep();
      if (isNewTurn && isYourTurn(view)) bringIntoView();
    }
  }

  /** On a small screen: as much of the table as fits above the hand. */
  function bringIntoView() {
    element.closest(".stage")?.scrollIntoView({ block: "nearest" });
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, show };
}
