// The book's marks, in pixels: markers, ellipses, arrows and axes.

import { COLOURS } from "./book.js";
import { element } from "./elements.js";
import { factor } from "./formulas.js";
import { rounded, roundStep, withMinus } from "./numbers.js";
import { apply, heading, minus, perpendicular, plus, spaced, times, unit } from "./vectors.js";

/** @import { Description } from "./elements.js" */
/** @import { Viewport } from "./frame.js" */
/** @import { Normal } from "./normals.js" */
/** @import { Vector } from "./vectors.js" */

// After the circle: a triangle, a square, a diamond, and a triangle on its point.
// prettier-ignore
const CORNERS = [
  [[0, -1.25], [1.15, 0.85], [-1.15, 0.85]],
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  [[0, 1.25], [1.15, -0.85], [-1.15, -0.85]],
];

/** The style that gives an element the colour of class i. @type {(i: number) => string} */
export const paint = (i) => `--class: ${COLOURS[i]}`;

/** @type {(p: Vector) => string} */
const written = (p) => `${Math.round(10 * p[0]) / 10} ${Math.round(10 * p[1]) / 10}`;

/** @type {(points: Vector[]) => string} */
export const polyline = (points) => `M${points.map(written).join("L")}`;

/** @type {(name: string, d: string, i?: number) => Description} */
export const path = (name, d, i) =>
  element("path", { class: name, d, style: i === undefined ? undefined : paint(i) });

/** @type {(text: string, p: Vector, name?: string, anchor?: string) => Description} */
export const words = (text, [x, y], name = "dp-symbol", anchor = "middle") =>
  element("text", { x, y, class: name, "text-anchor": anchor }, text);

/** Return a function that draws class i's marker at any place. The outline is worked out once.
 * @type {(i: number, r: number) => (p: Vector) => string} */
export function stamp(i, r) {
  if (i === 0) {
    const circle = `m${-r} 0a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0`;
    return (p) => `M${written(p)}${circle}`;
  }
  const corners = CORNERS[i - 1].map((corner) => times(r, corner));
  const steps = corners.map((corner, k) => written(minus(corner, corners[k - 1] ?? [0, 0])));
  const polygon = `m${steps.join("l")}z`;
  return (p) => `M${written(p)}${polygon}`;
}

/** @type {(i: number, p: Vector, r: number) => string} */
export const markerPath = (i, p, r) => stamp(i, r)(p);

/** The rings at Mahalanobis distances 1 and 2.
 * @type {(view: Viewport, normal: Normal, i: number) => Description[]} */
export function rings(view, { mean, Sigma }, i) {
  const colour = factor(Sigma);
  const steps = spaced(0, 2 * Math.PI, 96).map((angle) => apply(colour, heading(angle)));
  return [2, 1].map((r) =>
    path(
      `dp-ring dp-ring-${r}`,
      polyline(steps.map((u) => view.pixel(plus(mean, times(r, u))))),
      i,
    ),
  );
}

/** @type {(from: Vector, to: Vector, label: string, name?: string) => Description} */
export function arrow(from, to, label, name = "") {
  const u = unit(minus(to, from));
  const [neck, side] = [minus(to, times(10, u)), times(4, perpendicular(u))];
  return element(
    "g",
    { class: `dp-arrow ${name}` },
    path("", `${polyline([from, neck])}${polyline([to, plus(neck, side), minus(neck, side)])}Z`),
    words(label, plus(to, times(13, u))),
  );
}

/** Round values between two ends, some `gap` apart.
 * @type {(low: number, high: number, gap: number) => {value: number, text: string}[]} */
export function ticks(low, high, gap) {
  const step = roundStep(gap);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => {
    const value = rounded((first + k) * step, 14);
    return {
      value,
      text: withMinus(Math.abs(value) < 1e7 ? String(value) : value.toExponential()),
    };
  });
}

/** Grid lines, with their numbers and the features' names inside the edges.
 * @type {(view: Viewport, names: string[]) => Description} */
export function grid({ size, scale, pixel, point }, names) {
  const [width, height] = size;
  const [low, high] = [point([0, height]), point([width, 0])];
  const [across, up] = [0, 1].map((j) =>
    ticks(low[j], high[j], 52 / Math.abs(scale[j])).map(({ value, text }) => ({
      at: pixel([value, value])[j],
      text,
    })),
  );
  const lines = [
    ...across.map(({ at }) => `M${at} 0V${height}`),
    ...up.map(({ at }) => `M0 ${at}H${width}`),
  ];
  const room = across.filter(({ at }) => at > 24 && at < width - 24 - 7 * names[0].length);
  return element(
    "g",
    {},
    path("dp-grid", lines.join("")),
    words(names[0], [width - 8, height - 11], "dp-axis", "end"),
    words(names[1], [7, 12], "dp-axis", "start"),
    ...room.map(({ at, text }) => words(text, [at, height - 9], "dp-tick")),
    ...up
      .filter(({ at }) => at > 30 && at < height - 22)
      .map(({ at, text }) => words(text, [5, at], "dp-tick", "start")),
  );
}
