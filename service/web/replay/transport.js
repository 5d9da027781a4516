// Stepping, playing and scrubbing.

import { number } from "../game/effects.js";
import { h, redrawing } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

const MS_PER_MOVE = 1100;
const SPEEDS = [0.5, 1, 2, 4, 8].map((speed) => [speed, `${speed}×`]);

export function createTransport({ frames, signal, onMove, extra }) {
  const last = frames.length - 1;
  let position = 0;
  let timer = null;

  const slider = h("input.scrubber", { type: "range", max: last, "aria-label": "Move" });
  slider.oninput = () => seek(slider.valueAsNumber);
  const speed = select("speed", SPEEDS, 1);
  const counter = h("span.counter");
  const player = h("button.button.primary.round", { onclick: toggle });
  const drawPlayer = redrawing(player, (playing) => {
    player.ariaLabel = playing ? "Pause" : "Play";
    return icon(playing ? "pause" : "play");
  });

  const jumps = {
    Home: () => 0,
    ArrowLeft: () => position - 1,
    ArrowRight: () => position + 1,
    End: () => last,
  };
  const jumper = (label, picture, target) =>
    h("button.button.round", { "aria-label": label, onclick: () => seek(target()) }, icon(picture));

  function moveTo(index) {
    position = Math.max(0, Math.min(index, last));
    slider.value = position;
    counter.textContent = `Move ${position} of ${last}`;
    slider.ariaValueText = `${counter.textContent}, total ${number(frames[position].game.total)}`;
    onMove(position);
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(() => playFrom(position + 1), MS_PER_MOVE / speed.value) : null;
    drawPlayer(playing);
  }

  function playFrom(index) {
    moveTo(index);
    setPlaying(position < last);
  }

  function toggle() {
    if (timer) setPlaying(false);
    else playFrom(position === last ? 0 : position + 1);
  }

  function seek(index) {
    setPlaying(false);
    moveTo(index);
  }

  function onKey(event) {
    if (event.target.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in jumps) seek(jumps[event.key]());
    else if (event.key === " " && !event.target.matches("button")) toggle();
    else return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  const buttons = h(
    "div.actions",
    jumper("First move", "first", jumps.Home),
    jumper("Previous move", "back", jumps.ArrowLeft),
    player,
    jumper("Next move", "forward", jumps.ArrowRight),
    jumper("Last move", "last", jumps.End),
  );
  const element = h("div", slider, h("div.transport", buttons, counter, field("Speed", speed), extra));
  return { element, seek, position: () => position };
}
