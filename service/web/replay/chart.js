// The total over the whole game, with each lost life marked. A click or a drag jumps to that move.

import { number } from "../game/effects.js";
import { h, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

export function createChart(frames, onSeek) {
  const { rules, players } = frames[0].game;
  const { runs, losses } = trace(frames);
  const totals = runs.flat().map(({ total }) => total);
  const [lowest, highest] = [Math.min(0, ...totals), Math.max(rules.limit, ...totals)];
  const last = Math.max(1, frames.length - 1);

  // Both in percent of the plot.
  const x = (index) => (100 * index) / last;
  const y = (total) => (100 * (highest - total)) / (highest - lowest);
  const line = (run) => run.map(({ index, total }) => `${x(index)},${y(total)}`).join(" ");
  const area = (run) => `${x(run[0].index)},${y(0)} ${line(run)} ${x(run.at(-1).index)},${y(0)}`;

  const level = (total) => h("span.level", { style: { top: `${y(total)}%` }, "aria-hidden": true }, total);
  const marker = ({ index, total, seat }) => {
    const label = `Move ${index}: ${players[seat].name} lost a life at ${number(total)}`;
    const style = { left: `${x(index)}%`, top: `${y(total)}%` };
    return h(
      "button.marker",
      { style, title: label, "aria-label": label, onclick: () => onSeek(index) },
      icon("cross"),
    );
  };

  const plot = svg(
    "svg.plot",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "The total, move by move",
    },
    runs.map((run) => [svg("polygon", { points: area(run) }), svg("polyline", { points: line(run) })]),
  );
  const seekTo = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    onSeek(Math.round((last * (clientX - left)) / width));
  };
  plot.onpointerdown = (event) => {
    plot.setPointerCapture(event.pointerId);
    seekTo(event);
  };
  plot.onpointermove = (event) => plot.hasPointerCapture(event.pointerId) && seekTo(event);

  const cursor = h("span.cursor");
  return {
    element: h("div.chart", level(rules.limit), level(0), plot, cursor, losses.map(marker)),
    show: (index) => cursor.style.setProperty("left", `${x(index)}%`),
  };
}

/** A run is the totals from one fresh start to the next. It takes events: one version can hold a loss and a deal. */
function trace(frames) {
  const runs = [];
  const losses = [];
  frames.forEach(({ events }, index) => {
    for (const { type, total, seat } of events) {
      if (type === "round_started" || type === "total_reset") runs.push([{ index, total }]);
      if (type === "card_played") runs.at(-1).push({ index, total });
      if (type === "life_lost") losses.push({ index, seat, total: runs.at(-1).at(-1).total });
    }
  });
  return { runs, losses };
}
