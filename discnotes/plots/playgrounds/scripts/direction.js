// The direction a, and its angle as drawn. Where the axes have unlike scales, a is weighted so
// that the rows still fall on to its line at right angles.

import { angleOf, heading, unit } from "./vectors.js";

/** @import { Frame } from "./frame.js" */
/** @import { Vector } from "./vectors.js" */

const DEGREE = Math.PI / 180;

/** The unit direction that is drawn at this angle. @type {(degrees: number, frame: Frame) => Vector} */
export function directionAt(degrees, { stretch }) {
  const [across, up] = heading(degrees * DEGREE).map((part) => (Math.abs(part) < 1e-15 ? 0 : part));
  return unit([across, up / stretch]);
}

/** @type {(a: Vector, frame: Frame) => number} */
export const degreesOf = (a, { stretch }) => angleOf([a[0], a[1] * stretch]) / DEGREE;

/** A step of one pixel on the screen, whose y runs down. @type {(degrees: number) => Vector} */
export const onScreen = (degrees) => heading(-degrees * DEGREE);

/** The nearest whole angle to a step on the screen. @type {(step: Vector) => number} */
export const degreesOnScreen = (step) => Math.round(-angleOf(step) / DEGREE);

/** The same line, between 0° and 180°. @type {(degrees: number) => number} */
export const halfTurn = (degrees) => (degrees + 360) % 180;
