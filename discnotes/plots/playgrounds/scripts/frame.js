// Which part of the plane is in view, and where that puts a point on the screen.

import { LARGEST } from "./book.js";
import { rounded, roundStep } from "./numbers.js";
import { clamp, times } from "./vectors.js";

/** @import { Vector } from "./vectors.js" */
/**
 * At least `reach` is shown on either side of `centre`. One unit across is drawn as long as
 * `stretch` units up, so angles are true when that is 1.
 * @typedef {{centre: Vector, reach: Vector, stretch: number}} Frame
 */
/** @typedef {ReturnType<typeof viewport>} Viewport */

/** @type {(points: Vector[], stretch?: number) => Frame} */
export function frameAround(points, stretch) {
  if (!points.length) return { centre: [0, 0], reach: [5, 4], stretch: 1 };
  const ends = [0, 1]
    .map((j) => points.map((x) => x[j]))
    .map((x) => [Math.min(...x), Math.max(...x)]);
  const centre = ends.map(([low, high]) => (low + high) / 2);
  const spans = ends.map(([low, high]) => 0.62 * (high - low));
  const reach = spans.map((span) => rounded(span || Math.max(...spans) || 4, 3));
  // Keep angles true, unless features in unlike units would be squeezed to a sliver.
  const shape = reach[1] / reach[0];
  return { centre, reach, stretch: stretch ?? (shape > 1 / 8 && shape < 8 ? 1 : 1.4 * shape) };
}

/** @type {(frame: Frame, factor: number) => void} */
export function zoom(frame, factor) {
  const reach = times(1 / factor, frame.reach);
  if (reach.every((r) => r > 1 / LARGEST && r < LARGEST)) frame.reach = reach;
}

/** Lay a frame on a box of this many pixels.
 * @param {Frame} frame
 * @param {Vector} size */
export function viewport({ centre, reach, stretch }, size) {
  const across = Math.min(size[0] / reach[0], (size[1] * stretch) / reach[1]) / 2;
  const scale = [across, -across / stretch]; // pixels to a unit; the screen's y runs down

  /** @type {(x: Vector) => Vector} */
  const pixel = (x) => [
    size[0] / 2 + (x[0] - centre[0]) * scale[0],
    size[1] / 2 + (x[1] - centre[1]) * scale[1],
  ];
  /** @type {(p: Vector) => Vector} */
  const point = (p) => [0, 1].map((j) => centre[j] + (p[j] - size[j] / 2) / scale[j]);
  /** The nearest point in view with round coordinates. @type {(p: Vector) => Vector} */
  const snap = (p) =>
    point(p.map((value, j) => clamp(value, 6, size[j] - 6))).map((value, j) => {
      const step = roundStep(2 / Math.abs(scale[j]));
      return rounded(Math.round(value / step) * step, 14);
    });
  return { size, scale, pixel, point, snap };
}
