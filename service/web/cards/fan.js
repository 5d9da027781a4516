import { h } from "../ui/dom.js";
import { cardFace } from "./card.js";

const CARDS = ["JC", "9D", "KS", "9H", "QD"];

/** A spread hand, for ornament. */
export const cardFan = () =>
  h(
    "div.fan",
    { "aria-hidden": true },
    CARDS.map((card, index) => h("span", { style: { "--from-middle": index - 2 } }, cardFace(card))),
  );
