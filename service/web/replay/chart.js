// The total over the whole game, with each lost life marked. A click or a drag jumps to that move.

import { t } from "../language/language.js";
import { plainName } from "../table/names.js";
import { ask } from "../ui/dialogs.js";
import { h, redraw, svg } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

/** @typedef {{ index: number, total: number }} Point */
/** @typedef {Point & { label: string }} Loss */

// Losses that are closer than a mark is wide share one, which asks which was meant.
const MARK_PIXELS = 26;

/**
 * @param {import("./frames.js").Frame[]} frames
 * @param {(index: number) => void} onSeek
 * @param {AbortSignal} signal
 */
export function createChart(frames, onSeek, signal) {
  const { limit } = frames[0].game.rules;
  const { runs, losses } = trace(frames);
  const totals = runs.flat().map(({ total }) => total);
  const [lowest, highest] = [Math.min(0, ...totals), Math.max(limit, ...totals)];
  const last = Math.max(1, frames.length - 1);

  /** @param {number} index is placed in percent of the plot, as is a total. */
  const x = (index) => (100 * index) / last;
  /** @param {number} total */
  const y = (total) => (100 * (highest - total)) / (highest - lowest);
  /** @param {Point[]} run */
  const shapes = (run) => {
    const line = run.map(({ index, total }) => `${x(index)},${y(total)}`).join(" ");
    const area = `${x(run[0].index)},${y(0)} ${line} ${x(run[run.length - 1].index)},${y(0)}`;
    return [svg("polygon", { points: area }), svg("polyline", { points: line })];
  };
  /** @param {number} total */
  const level = (total) => h("span.level", { style: { top: `${y(total)}%` }, "aria-hidden": true }, total);

  /** @param {Loss[]} group */
  function marker(group) {
    const [{ index, total, label: only }, count] = [group[0], group.length];
    const label = count === 1 ? only : t("chart.losses", { count, from: index, to: group[count - 1].index });
    async function onclick() {
      /** @type {number | undefined} */
      const meant =
        count === 1
          ? index
          : await ask(label, (answer, cancel) => [
              group.map((loss) => button(loss.label, () => answer(loss.index))),
              cancel,
            ]);
      if (meant !== undefined) onSeek(meant);
    }
    const style = { left: `${x(index)}%`, top: `${y(total)}%` };
    return h(
      "button.marker",
      { style, title: label, "aria-label": label, onclick },
      count === 1 ? icon("cross") : count,
    );
  }

  const attributes = {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": t("chart.title"),
  };
  const plot = svg("svg.plot", attributes, runs.map(shapes));
  /** @param {PointerEvent} event */
  const seekTo = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    onSeek(Math.round((last * (clientX - left)) / width));
  };
  plot.onpointerdown = (event) => {
    plot.setPointerCapture(event.pointerId);
    seekTo(event);
  };
  plot.onpointermove = (event) => plot.hasPointerCapture(event.pointerId) && seekTo(event);

  const [cursor, markers] = [h("span.cursor"), h("div.passing")];
  const element = h("div.chart", level(limit), level(0), plot, cursor, markers);
  const sizing = new ResizeObserver(() => {
    const groups = grouped(losses, (MARK_PIXELS * last) / element.clientWidth);
    redraw(markers, groups, () => groups.map(marker));
  });
  sizing.observe(element);
  signal.addEventListener("abort", () => sizing.disconnect());
  return { element, show: (/** @type {number} */ index) => cursor.style.setProperty("left", `${x(index)}%`) };
}

/** @type {(losses: Loss[], gap: number) => Loss[][]} Each group begins at least `gap` moves after the one before. */
function grouped(losses, gap) {
  /** @type {Loss[][]} */
  const groups = [];
  for (const loss of losses) {
    const group = groups.at(-1);
    if (group && loss.index - group[0].index < gap) group.push(loss);
    else groups.push([loss]);
  }
  return groups;
}

/** @param {import("./frames.js").Frame[]} frames A run is the totals from one fresh start to the next. */
function trace(frames) {
  /** @type {Point[][]} */
  const runs = [[{ index: 0, total: frames[0].game.total }]];
  /** @type {Loss[]} */
  const losses = [];
  frames.forEach(({ happenings, game: { players } }, index) => {
    for (const event of happenings) {
      const run = runs[runs.length - 1];
      if (event.type === "round_started" || event.type === "total_reset")
        runs.push([{ index, total: event.total }]);
      if (event.type === "card_played") run.push({ index, total: event.total });
      if (event.type !== "life_lost") continue;
      const { total } = run[run.length - 1];
      const values = { move: index, name: plainName(players[event.seat], players), total };
      losses.push({
        index,
        total,
        label: t("chart.loss", { ...values, lost: t("rules.lost", { count: event.lost ?? 1 }) }),
      });
    }
  });
  return { runs, losses };
}
