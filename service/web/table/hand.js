// The near player's cards, each with its effect.

import { cardFace } from "../cards/card.js";
import { rankOf } from "../game/cards.js";
import { describeEffect, effectOf, isSpecial } from "../game/effects.js";
import { h, redrawing } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** With `onPick(card)` the cards are buttons. Without, they are only to look at. */
export function createHand(label, onPick) {
  const element = h("div.hand", { role: "group", "aria-label": label, onkeydown: moveFocus });

  /** `playable` is null out of turn. `chosen` is a card on its way to being played. */
  const show = redrawing(element, (cards, effects, playable = null, chosen = null) => {
    element.style.setProperty("--cards", cards.length);
    return cards.map((card, index) => {
      const effect = effectOf(card, effects);
      const note = isSpecial(rankOf(card), effect) && describeEffect(effect);
      const barred = playable !== null && !playable.includes(card);
      const style = { "--from-middle": index - (cards.length - 1) / 2 };
      const content = [
        cardFace(card),
        barred && h("span.barred", icon("cross")),
        note && h("span.effect", note),
      ];
      if (!onPick) return h("div.in-hand", { style }, content);

      const canPlay = playable !== null && !barred;
      const attributes = {
        style,
        "data-focus": index,
        "aria-disabled": !canPlay,
        "aria-current": index === cards.indexOf(chosen),
        onclick: () => canPlay && onPick(card),
      };
      return h("button.in-hand", attributes, content);
    });
  });

  function moveFocus(event) {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cards = [...element.children];
    cards.at((cards.indexOf(event.target) + STEPS[event.key]) % cards.length).focus();
  }

  return { element, show };
}
