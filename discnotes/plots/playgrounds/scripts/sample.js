// What follows from labelled rows: W and B, the roots, and the fitted classes.

import { THINNEST } from "./book.js";
import * as formulas from "./formulas.js";
import {
  apply,
  centroid,
  determinant,
  heading,
  minus,
  perpendicular,
  scaled,
  spherical,
  sum,
  times,
  total,
} from "./vectors.js";

/** @import { Matrix, Vector } from "./vectors.js" */
/** @import { Normal } from "./normals.js" */
/** @typedef {ReturnType<typeof summarise>} Summary */
/** @typedef {{root: number, a: Vector}} Root */

/** @param {number[][]} rows at least one; each is x₁, x₂ and the position of its class */
export function summarise(rows) {
  const mean = centroid(rows);
  const groups = [...new Set(rows.map((row) => row[2]))].sort().map((index) => {
    const members = rows.filter((row) => row[2] === index);
    const own = centroid(members);
    const scatter = total(members.map((x) => formulas.outer(minus(x, own))));
    return { index, n: members.length, mean: own, offset: minus(own, mean), scatter };
  });
  return {
    groups,
    mean,
    n: rows.length,
    nu: rows.length - groups.length,
    W: total(groups.map(({ scatter }) => scatter)),
    B: total(groups.map(({ n, offset }) => scaled(n, formulas.outer(offset)))),
    // A spread below this, in either feature, could be the rounding of the rows.
    noise: [0, 1].map((j) => 10 * Number.EPSILON * Math.hypot(...rows.map((row) => row[j]))),
  };
}

/** @type {(W: Matrix, noise: Vector) => boolean} */
export function isSingular(W, noise) {
  const blur = noise[0] ** 2 * W[1][1] + noise[1] ** 2 * W[0][0];
  return determinant(W) <= THINNEST * W[0][0] * W[1][1] + blur;
}

/** aᵀMa, or exactly 0 if rounding could account for it.
 * @type {(a: Vector, M: Matrix, noise: Vector) => number} */
export function spreadAlong(a, M, noise) {
  const blur = sum([0, 1].map((j) => a[j] ** 2 * (1e-14 * M[j][j] + noise[j] ** 2)));
  const spread = formulas.scatterAlong(a, M);
  return spread > blur ? spread : 0;
}

/** R(a), which is infinite for a perfect direction and NaN for 0/0.
 * @type {(a: Vector, summary: Summary) => number} */
export function separation(a, { W, B, noise }) {
  const [between, within] = [B, W].map((M) => spreadAlong(a, M, noise));
  return between && within ? formulas.ratio(a, B, W) : between / within;
}

/** Whiten, decompose, map back. W must not be singular. @type {(summary: Summary) => Root[]} */
export function canonicalRoots({ W, B, groups, noise }) {
  const whiten = formulas.whitener(W);
  const C = formulas.transformed(whiten, B);
  const b = heading(formulas.leadingAngle(C));
  return [b, perpendicular(b)].map((b_r, r) => {
    const a = apply(whiten, b_r);
    // As aᵀWa = 1, the root is aᵀBa. Summed mean by mean, a small one keeps its digits.
    const root = sum(groups.map(({ n, offset }) => n * formulas.squaredScore(a, offset)));
    const blur = sum([0, 1].map((j) => (a[j] * noise[j]) ** 2)) + 1e-24 * (C[0][0] + C[1][1]);
    const [across, up] = [0, 1].map((j) => a[j] * Math.sqrt(W[j][j]));
    const sign = Math.sign(Math.abs(across) >= (1 - 1e-9) * Math.abs(up) ? across : up);
    return { root: r < groups.length - 1 && root > blur ? root : 0, a: times(sign, a) };
  });
}

/** A direction with aᵀWa = 0, for a singular W: the best of them, if there is a choice.
 * @type {(summary: Summary) => Vector} */
export function flatDirection({ W, B }) {
  const widest = W[0][0] >= W[1][1] ? W[0] : W[1];
  return widest.some(Boolean) ? perpendicular(widest) : heading(formulas.leadingAngle(B));
}

/** The estimates of `dn.fit`, or null for a class whose covariance is singular.
 * @type {(summary: Summary, kind: number) => (Normal | null)[]} */
export function fitted({ groups, W, n, nu, noise }, kind) {
  return groups.map((group) => {
    const scatter = [spherical(W), W, group.scatter][kind - 1];
    if (isSingular(scatter, noise)) return null;
    const Sigma = scaled(1 / (kind === 3 ? group.n - 1 : nu), scatter);
    return { mean: group.mean, Sigma, prior: group.n / n };
  });
}
