// Normal classes: their scores, and where two of them tie.

import { MOST_CLASSES } from "./book.js";
import * as formulas from "./formulas.js";
import { apply, dot, heading, minus, perpendicular, scaled, total } from "./vectors.js";

/** @import { Matrix, Vector } from "./vectors.js" */
/** @typedef {{mean: Vector, Sigma: Matrix, prior: number}} Normal */
/** @typedef {{Q: Matrix, l: Vector, c: number}} Conic uᵀQu + lᵀu + c */

const ROUNDING = 1e-11;

/** Each class's g(x). @type {(normals: Normal[], x: Vector) => number[]} */
export const scores = (normals, x) =>
  normals.map(({ mean, Sigma, prior }) => formulas.score(minus(x, mean), Sigma, prior));

/** @param {number[]} g */
export function posteriors(g) {
  const best = Math.max(...g);
  const padded = Array.from({ length: MOST_CLASSES }, (_, i) => (g[i] ?? -Infinity) - best);
  return formulas.posterior(padded).slice(0, g.length);
}

/** W_i, w_i and w_i0 of Case 3, with x measured from `origin`.
 * @type {(normal: Normal, origin: Vector) => Conic} */
export function coefficients({ mean, Sigma, prior }, origin) {
  const mu = minus(mean, origin);
  return {
    Q: formulas.quadraticWeights(Sigma),
    l: formulas.weights(mu, Sigma),
    c: formulas.ownThreshold(mu, Sigma, prior),
  };
}

/** The lead g₁ − g₂, in coordinates that make the first class a standard normal.
 * @type {(first: Normal, second: Normal) => Conic} */
export function lead(first, second) {
  const [own, other] = [first, second].map((normal) => coefficients(normal, first.mean));
  const colour = formulas.factor(first.Sigma);
  return {
    Q: formulas.transformed(colour, total([own.Q, scaled(-1, other.Q)])),
    l: apply(colour, minus(own.l, other.l)),
    c: own.c - other.c,
  };
}

/** The name of the boundary, found by completing the squares as in chapter 4.
 * @type {(first: Normal, second: Normal) => string} */
export function conicName(first, second) {
  if (!first.prior || !second.prior) return "empty";
  const { Q, l, c } = lead(first, second);
  const axis = heading(formulas.leadingAngle(Q));
  const squares = [];
  let [height, size, sloped] = [c, 1 + Math.abs(c), false];
  for (const u of [axis, perpendicular(axis)]) {
    const [curve, slope] = [formulas.scatterAlong(u, Q), dot(u, l)];
    if (Math.abs(curve) > ROUNDING) {
      squares.push(Math.sign(curve));
      height -= slope ** 2 / (4 * curve);
      size += Math.abs(slope ** 2 / (4 * curve));
    } else if (Math.abs(slope) > ROUNDING) sloped = true;
  }

  if (sloped) return squares.length ? "parabola" : "line";
  const saddle = squares.includes(1) && squares.includes(-1);
  if (Math.abs(height) <= ROUNDING * size) {
    return saddle ? "crossing lines" : ["whole plane", "double line", "point"][squares.length];
  }
  if (!squares.includes(-Math.sign(height))) return "empty";
  if (squares.length === 1) return "parallel lines";
  return saddle ? "hyperbola" : "ellipse";
}
