// The near player's cards, each with what it does.

import { cardFace } from "../cards/card.js";
import { rankOf } from "../cards/names.js";
import { describeEffect, effectOf, isSpecial } from "../rules/effects.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * With `onPick` the cards are buttons. Without, they are only to look at.
 * @param {string} label
 * @param {(card: string, index: number) => void} [onPick]
 */
export function createHand(label, onPick) {
  const element = h("div.hand", { role: "group", "aria-label": label, onkeydown: moveFocus });

  /**
   * `playable` is null out of turn. `picked` is the place of a card on its way to being played.
   * @type {(cards: string[], effects: Effects, playable?: string[] | null, picked?: number) => void}
   */
  function show(cards, effects, playable = null, picked = -1) {
    element.style.setProperty("--cards", String(cards.length));
    redraw(element, [cards, effects, playable, picked], () => cards.map(inHand));

    /** @type {(card: string, index: number) => Content} */
    function inHand(card, index) {
      const effect = effectOf(card, effects);
      const barred = playable !== null && !playable.includes(card);
      const style = { "--from-middle": index - (cards.length - 1) / 2 };
      const content = [
        cardFace(card),
        barred && h("span.barred", icon("cross")),
        h(isSpecial(rankOf(card), effect) ? "span.effect" : "span.effect.plain", describeEffect(effect)),
      ];
      if (!onPick) return h("div.in-hand", { style }, content);

      const canPlay = playable !== null && !barred;
      const attributes = {
        style,
        "data-focus": index,
        "aria-disabled": !canPlay,
        "aria-current": index === picked,
        onclick: () => canPlay && onPick(card, index),
      };
      return h("button.in-hand", attributes, content);
    }
  }

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cards = [...element.querySelectorAll("button")];
    const place = cards.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    cards.at((place + STEPS[event.key]) % cards.length)?.focus();
  }

  return { element, show };
}
