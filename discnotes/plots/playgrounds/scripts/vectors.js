// Arithmetic in the plane.

/** @typedef {number[]} Vector */
/** @typedef {number[][]} Matrix */

/** @type {(u: Vector, v: Vector) => Vector} */
export const plus = (u, v) => [u[0] + v[0], u[1] + v[1]];

/** @type {(u: Vector, v: Vector) => Vector} */
export const minus = (u, v) => [u[0] - v[0], u[1] - v[1]];

/** @type {(k: number, u: Vector) => Vector} */
export const times = (k, u) => [k * u[0], k * u[1]];

/** @type {(u: Vector, v: Vector) => number} */
export const dot = (u, v) => u[0] * v[0] + u[1] * v[1];

/** @type {(u: Vector) => number} */
export const length = (u) => Math.hypot(u[0], u[1]);

/** @type {(u: Vector) => Vector} */
export const unit = (u) => times(1 / length(u), u);

/** @type {(angle: number) => Vector} */
export const heading = (angle) => [Math.cos(angle), Math.sin(angle)];

/** @type {(u: Vector) => number} */
export const angleOf = (u) => Math.atan2(u[1], u[0]);

/** @type {(u: Vector) => Vector} */
export const perpendicular = (u) => [-u[1], u[0]];

/** @type {(A: Matrix, u: Vector) => Vector} */
export const apply = (A, u) => [dot(A[0], u), dot(A[1], u)];

/** @type {(a: number, b: number, c: number) => Matrix} */
export const symmetric = (a, b, c) => [
  [a, b],
  [b, c],
];

/** @type {(k: number, A: Matrix) => Matrix} */
export const scaled = (k, A) => A.map((row) => times(k, row));

/** @type {(matrices: Matrix[]) => Matrix} */
export const total = (matrices) =>
  matrices.reduce((A, B) => [plus(A[0], B[0]), plus(A[1], B[1])], symmetric(0, 0, 0));

/** @type {(A: Matrix) => number} */
export const determinant = (A) => A[0][0] * A[1][1] - A[0][1] * A[1][0];

/** A circle of the same total variance. @type {(A: Matrix) => Matrix} */
export const spherical = (A) => scaled((A[0][0] + A[1][1]) / 2, symmetric(1, 0, 1));

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** The mean, measured from the first point so that equal points average exactly.
 * @type {(points: Vector[]) => Vector} */
export const centroid = (points) =>
  plus(points[0], times(1 / points.length, points.map((x) => minus(x, points[0])).reduce(plus)));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The position of the first largest value. @type {(values: number[]) => number} */
export const largest = (values) => values.indexOf(Math.max(...values));

/** n + 1 evenly spaced numbers. @type {(from: number, to: number, n: number) => number[]} */
export const spaced = (from, to, n) =>
  Array.from({ length: n + 1 }, (_, k) => from + ((to - from) * k) / n);
