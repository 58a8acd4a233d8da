// The handles at the ends of an ellipse's axes, which stretch it and turn it.

import { element } from "./elements.js";
import { leadingAngle, outer, scatterAlong, transformed } from "./formulas.js";
import { path, polyline } from "./marks.js";
import { rounded } from "./numbers.js";
import { isCovariance } from "./scene.js";
import { reshape } from "./ties.js";
import {
  angleOf,
  clamp,
  heading,
  length,
  minus,
  plus,
  scaled,
  symmetric,
  times,
  total,
} from "./vectors.js";

/** @import { Viewport } from "./frame.js" */
/** @import { Normal } from "./normals.js" */
/** @import { Handle } from "./plot.js" */
/** @import { Classes } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

const QUARTER = Math.PI / 2;
const RING = 2; // the handles sit on the outer ring
const SLIMMEST = 20; // the most that one axis may exceed the other
const SHORTEST = 4; // pixels
const PULL = 0.03; // radians within which an axis settles level or upright

/** @type {(scene: Classes, view: Viewport, normal: Normal, i: number) => Handle[]} */
export function ellipseHandles(scene, view, { mean, Sigma }, i) {
  // Work in pixels, with y up, where the axes of the ellipse are the ones that the eye sees.
  const [across, up] = view.scale.map(Math.abs);
  const seen = transformed(symmetric(across, 0, up), Sigma);
  const turn = nearestAxis(seen, scene.classes[i].turn);
  const radii = [0, 1].map((k) => Math.sqrt(scatterAlong(heading(turn + k * QUARTER), seen)));
  const centre = view.pixel(mean);

  /** @type {(k: number, step: Vector) => void} */
  function stretch(k, step) {
    const radius = Math.max(length(step) / RING, SHORTEST);
    const square = Math.round(angleOf(step) / QUARTER) * QUARTER;
    const angle = Math.abs(angleOf(step) - square) < PULL ? square : angleOf(step);
    const other = clamp(radii[1 - k], radius / SLIMMEST, radius * SLIMMEST);
    const axes = [times(radius, heading(angle)), times(other, heading(angle + QUARTER))];
    const [[a, b], [, c]] = transformed(symmetric(1 / across, 0, 1 / up), total(axes.map(outer)));
    const round = (radius / Math.hypot(across * Math.cos(angle), up * Math.sin(angle))) ** 2;
    const shape =
      scene.case === 1
        ? scaled(rounded(round, 3), symmetric(1, 0, 1))
        : symmetric(rounded(a, 4), angle === square ? 0 : rounded(b, 4), rounded(c, 4));
    if (isCovariance(shape)) reshape(scene, i, shape, rounded(angle - k * QUARTER, 4));
  }

  return (scene.case === 1 ? [0] : [0, 1]).map((k) => {
    const spoke = flip(times(RING * radii[k], heading(turn + k * QUARTER)));
    return {
      at: plus(centre, spoke),
      label: `${["First", "Second"][k]} axis of ${scene.classes[i].name}`,
      colour: i,
      look: [
        path("dp-spoke", polyline([[0, 0], times(-1, spoke)])),
        element("circle", { class: "dp-knob", r: 5.5 }),
      ],
      move: (to) => stretch(k, flip(minus(to, centre))),
    };
  });
}

/** @type {(u: Vector) => Vector} */
const flip = (u) => [u[0], -u[1]];

/** The axis nearest to an angle, so that handles do not swap as an ellipse passes through round.
 * @type {(S: number[][], angle: number) => number} */
function nearestAxis(S, angle) {
  if (Math.hypot(S[0][0] - S[1][1], 2 * S[0][1]) < 2e-3 * S[0][0]) return angle;
  const axis = leadingAngle(S);
  return axis + QUARTER * Math.round((angle - axis) / QUARTER);
}
