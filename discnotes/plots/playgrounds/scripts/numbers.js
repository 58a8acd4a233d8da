// Numbers as text.

/** @import { Conic } from "./normals.js" */
/** @import { Vector } from "./vectors.js" */

/** @type {(value: number, figures: number) => number} */
export const rounded = (value, figures) => Number(value.toPrecision(figures));

/** The least of 1, 2, 5, 10, … or their tenths that is at least `size`. @param {number} size */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((k) => k * power >= size) ?? 10);
}

/** Three significant figures. @param {number} value */
export function figures(value) {
  if (Number.isNaN(value)) return "0/0";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  if (value === 0) return "0";
  const size = Math.abs(rounded(value, 3));
  if (size < 1e-4 || size >= 1e6) return withMinus(value.toExponential(2).replace("e+", "e"));
  return withMinus(size < 1000 ? value.toPrecision(3) : String(rounded(value, 3)));
}

/** @type {(text: string) => string} */
export const withMinus = (text) => text.replace(/^-/, "−");

/** @param {Vector} u */
export function coordinates(u) {
  const dust = 1e-12 * Math.max(...u.map(Math.abs));
  return `(${u.map((value) => figures(Math.abs(value) < dust ? 0 : value)).join(", ")})`;
}

/** A polynomial in x₁ and x₂, without its zero terms. @param {Conic} conic */
export function polynomial({ Q, l, c }) {
  const weights = [Q[0][0], 2 * Q[0][1], Q[1][1], l[0], l[1], c];
  const terms = ["x₁²", "x₁x₂", "x₂²", "x₁", "x₂", ""].flatMap((power, k) =>
    weights[k] ? `${weights[k] < 0 ? "−" : "+"}\u00a0${figures(Math.abs(weights[k]))}${power}` : [],
  );
  return terms.join(" ").replace(/^\+\s/, "").replace(/^−\s/, "−") || "0";
}
