// How often each class is misjudged.
//
// Whiten the class, and walk out from its mean along a ray. Its lead over a rival is a quadratic
// in the distance r, and the chance of lying beyond r is exp(−r²/2). So the share of a ray that
// is lost is known exactly, and only the angle needs quadrature.

import { leadingAngle, outer, scatterAlong } from "./formulas.js";
import { lead } from "./normals.js";
import { angleOf, dot, heading, scaled, sum, total } from "./vectors.js";

/** @import { Conic, Normal } from "./normals.js" */

const TOLERANCE = 1e-6;
const MOST_HALVINGS = 9;
const TURN = 2 * Math.PI;

/** The Bayes error; or the least risk, if each prior has been multiplied by its loss.
 * @type {(normals: Normal[]) => number} */
export const expectedLoss = (normals) =>
  sum(mistakes(normals).map((rate, i) => normals[i].prior * rate));

/** For each class, the chance that one of its rows is given to another. @param {Normal[]} normals */
function mistakes(normals) {
  return normals.map((own, i) => {
    if (!own.prior) return 1;
    /** @type {Conic[]} */
    const leads = [];
    for (const [j, rival] of normals.entries()) {
      if (j === i || !rival.prior) continue;
      const conic = lead(own, rival);
      const tied = ![...conic.Q.flat(), ...conic.l, conic.c].some(Boolean);
      if (tied && j < i) return 1; // ties go to the first class
      if (!tied) leads.push(conic);
    }
    const corners = leads.flatMap(awkwardAngles).map((angle) => (angle + 2 * TURN) % TURN);
    const edges = [0, ...new Set(corners.sort((a, b) => a - b)), TURN];
    return integrate((angle) => lostAlong(angle, leads), edges) / TURN;
  });
}

/** The chance that a row at this angle falls where some lead is negative.
 * @type {(angle: number, leads: Conic[]) => number} */
function lostAlong(angle, leads) {
  const u = heading(angle);
  const stretches = [];
  for (const { Q, l, c } of leads) stretches.push(...negative(scatterAlong(u, Q), dot(l, u), c));
  let [lost, reached] = [0, 0];
  for (const [from, to] of stretches.sort((a, b) => a[0] - b[0])) {
    if (to <= reached) continue;
    lost += Math.exp(-(Math.max(from, reached) ** 2) / 2) - Math.exp(-(to ** 2) / 2);
    reached = to;
  }
  return lost;
}

/** The stretches of r on which ar² + br + c < 0.
 * @type {(a: number, b: number, c: number) => number[][]} */
function negative(a, b, c) {
  if (a === 0 && b !== 0) return [b > 0 ? [-Infinity, -c / b] : [-c / b, Infinity]];
  const discriminant = b * b - 4 * a * c;
  if (discriminant <= 0) return (a || c) < 0 ? [[0, Infinity]] : [];
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(discriminant)) / 2; // this form never cancels
  const [near, far] = [Math.min(q / a, c / q), Math.max(q / a, c / q)];
  if (a > 0) return [[near, far]];
  return [
    [-Infinity, near],
    [far, Infinity],
  ];
}

/** The rays that graze a conic or head most directly for it, where the integrand changes fast.
 * @param {Conic} conic */
function awkwardAngles({ Q, l, c }) {
  const discriminant = total([outer(l), scaled(-4 * c, Q)]); // a quadratic form in the direction
  const axis = leadingAngle(discriminant);
  const [most, least] = [0, TURN / 4].map((t) => scatterAlong(heading(axis + t), discriminant));
  const graze = most > 0 && least < 0 ? Math.atan(Math.sqrt(-most / least)) : TURN / 4;
  return [angleOf(l), axis, axis - graze, axis + graze].flatMap((t) => [t, t + TURN / 2]);
}

/** Integrate f between the edges, halving each piece until Gauss's rule agrees with itself.
 * @type {(f: (x: number) => number, edges: number[]) => number} */
function integrate(f, edges) {
  const pieces = edges.slice(1).map((to, k) => {
    const [from, width] = [edges[k], to - edges[k]];
    // This substitution crowds the points to the ends, where a grazing ray leaves a square root.
    /** @param {number} t */
    const eased = (t) => f(from + width * t * t * (3 - 2 * t)) * width * 6 * t * (1 - t);
    return { eased, halves: [gauss(eased, 0, 0.5), gauss(eased, 0.5, 1)] };
  });
  const slack = TOLERANCE * sum(pieces.flatMap(({ halves }) => halves));

  /** @type {(g: typeof f, from: number, to: number, rough: number, depth: number) => number} */
  function refine(g, from, to, rough, depth) {
    const middle = (from + to) / 2;
    const [left, right] = [gauss(g, from, middle), gauss(g, middle, to)];
    if (depth === MOST_HALVINGS || Math.abs(left + right - rough) <= slack) return left + right;
    return refine(g, from, middle, left, depth + 1) + refine(g, middle, to, right, depth + 1);
  }
  return sum(
    pieces.map(
      ({ eased, halves }) =>
        refine(eased, 0, 0.5, halves[0], 0) + refine(eased, 0.5, 1, halves[1], 0),
    ),
  );
}

/** Gauss's rule of three points. @type {(f: (x: number) => number, a: number, b: number) => number} */
function gauss(f, a, b) {
  const [middle, offset] = [(a + b) / 2, (Math.sqrt(0.6) * (b - a)) / 2];
  return ((b - a) * (5 * f(middle - offset) + 8 * f(middle) + 5 * f(middle + offset))) / 18;
}
