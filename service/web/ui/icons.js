import { svg } from "./dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  clockwise: "M19.5 15a8 8 0 1 1-.8-7.4L20 9.5M20 4v5.5h-5.5",
  counterclockwise: "M4.5 15a8 8 0 1 0 .8-7.4L4 9.5M4 4v5.5h5.5",
  cross: "M6 6l12 12M18 6L6 18",
  first: "M18 5l-7 7 7 7M6 5v14",
  forward: "M9 5l7 7-7 7",
  last: "M6 5l7 7-7 7M18 5v14",
  link: "M10 14l4-4M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5v15L19.5 12z",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: STROKES[name] }));
