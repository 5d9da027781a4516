// Stepping, playing and scrubbing.

import { number, t } from "../language/language.js";
import { h, redraw } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

const MS_PER_MOVE = 1100;
const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * @param {import("./frames.js").Frame[]} frames
 * @param {AbortSignal} signal
 * @param {() => void} onMove
 */
export function createTransport(frames, signal, onMove) {
  const last = frames.length - 1;
  let position = 0;
  let timer = 0;

  const slider = h("input.scrubber", { type: "range", max: last, "aria-label": t("transport.slider") });
  slider.oninput = () => seek(slider.valueAsNumber);
  const speed = select(
    "speed",
    SPEEDS.map((each) => [each, `${number(each)}×`]),
    1,
  );
  const counter = h("span.counter");
  const player = h("button.button.primary.round", { onclick: toggle });

  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => seek(0),
    ArrowLeft: () => seek(position - 1),
    " ": toggle,
    ArrowRight: () => seek(position + 1),
    End: () => seek(last),
  };
  /** @type {(picture: "first" | "back" | "forward" | "last", onclick: () => void) => Content} */
  const jumper = (picture, onclick) =>
    h("button.button.round", { "aria-label": t(`transport.${picture}`), onclick }, icon(picture));

  /** @param {number} index */
  function moveTo(index) {
    position = Math.max(0, Math.min(index, last));
    slider.valueAsNumber = position;
    counter.textContent = t("transport.position", { move: position, last });
    slider.ariaValueText = `${counter.textContent}. ${t("turn.total_is", { total: frames[position].game.total })}`;
    onMove();
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearTimeout(timer);
    timer = isPlaying ? setTimeout(() => playFrom(position + 1), MS_PER_MOVE / Number(speed.value)) : 0;
    const verb = isPlaying ? "pause" : "play";
    player.ariaLabel = t(`transport.${verb}`);
    redraw(player, verb, () => icon(verb));
  }

  /** @param {number} index */
  function playFrom(index) {
    moveTo(index);
    setPlaying(position < last);
  }

  function toggle() {
    if (timer) setPlaying(false);
    else playFrom(position === last ? 0 : position + 1);
  }

  /** @param {number} index */
  function seek(index) {
    setPlaying(false);
    moveTo(index);
  }

  /**
   * The keys are the same whichever control was used last. A list still takes Up and Down, and a button Enter.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const isElsewhere = /** @type {Element} */ (event.target).closest("dialog, .masthead");
    if (!(event.key in keys) || isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.type === "keydown" && !(event.repeat && event.key === " ")) keys[event.key]();
  }
  addEventListener("keydown", onKey, { signal });
  // Firefox presses a button when Space comes up.
  addEventListener("keyup", onKey, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  const buttons = [
    jumper("first", keys.Home),
    jumper("back", keys.ArrowLeft),
    player,
    jumper("forward", keys.ArrowRight),
    jumper("last", keys.End),
  ];
  const element = h("div.transport", { "data-repeats": true }, slider, h("div.actions", buttons), counter);
  return { element, speed: field(t("transport.speed"), speed), seek, position: () => position };
}
