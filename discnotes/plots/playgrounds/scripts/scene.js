// A scene is all that a link stores. Whatever its source, it is checked here before it is used.

import { LARGEST, MOST_CLASSES, MOST_ROWS, THINNEST } from "./book.js";
import { frameAround } from "./frame.js";
import { centroid, determinant, minus, plus, sum, symmetric } from "./vectors.js";

/** @import { Frame } from "./frame.js" */
/** @import { Matrix, Vector } from "./vectors.js" */
/**
 * @typedef {object} Member
 * @property {string} name
 * @property {Vector} mean
 * @property {Matrix} Sigma its own covariance, before Case 1 or 2 ties it to the others
 * @property {number} prior
 * @property {number} turn the angle near which its first handle sits
 */
/** @typedef {{example: string, case: number, features: string[], frame: Frame}} Setting */
/**
 * `losses` are the costs of missing each of two classes: L₂₁, then L₁₂.
 * @typedef {Setting & {view: "classes", classes: Member[], losses: number[], probe: Vector}} Classes
 */
/**
 * A row is x₁, x₂ and a position among `names`. `angle` is that of a as drawn, in degrees.
 * @typedef {Setting & {view: "rows", names: string[], rows: number[][], angle: number}} Rows
 */
/** @typedef {Classes | Rows} Scene */

export const FIRST_TURN = Math.PI / 3;

/** Return a fresh scene, with defaults for what is left out, or throw an error naming the fault.
 * @type {(data: any) => Scene} */
export function readScene(data) {
  demand(data?.view === "classes" || data?.view === "rows", "it names no view");
  demand([1, 2, 3].includes(data.case), "its case is not 1, 2 or 3");
  const contents = data.view === "classes" ? readClasses(data) : readRows(data);
  return {
    ...contents,
    example: typeof data.example === "string" ? data.example : "",
    case: data.case,
    features: names(data.features, 2, 2),
    frame: data.frame ? readFrame(data.frame) : frameAround(extent(contents)),
  };
}

/** Points that a frame must hold, to show all of a scene.
 * @param {{classes: Member[]} | {rows: number[][]}} scene */
export function extent(scene) {
  if ("rows" in scene) return scene.rows;
  return scene.classes.flatMap(({ mean, Sigma }) => {
    const reach = [0, 1].map((j) => 2.2 * Math.sqrt(Sigma[j][j]));
    return [minus(mean, reach), plus(mean, reach)];
  });
}

/** @param {Matrix} Sigma */
export function isCovariance(Sigma) {
  const variances = [Sigma[0][0], Sigma[1][1]];
  const inRange = variances.every((v) => v >= LARGEST ** -2 / 2 && v <= 2 * LARGEST ** 2);
  return inRange && determinant(Sigma) > (THINNEST / 2) * variances[0] * variances[1];
}

/** The first of ω₁, ω₂, … that is free, from the next position on. @param {string[]} taken */
export function newName(taken) {
  const free = [..."₁₂₃₄₅₆₇₈₉"].slice(taken.length).map((digit) => `ω${digit}`);
  return free.filter((name) => !taken.includes(name))[0];
}

/** @param {any} data */
function readClasses(data) {
  const classes = list(data.classes, 2, MOST_CLASSES, "classes").map((member) => {
    const [[a, b], [, c]] = list(member?.Sigma, 2, 2, "rows in a covariance").map((row) =>
      pair(row, 2 * LARGEST ** 2),
    );
    demand(isCovariance(symmetric(a, b, c)), "a covariance is not positive definite");
    return {
      name: member.name,
      mean: pair(member.mean),
      Sigma: symmetric(a, b, c),
      prior: number(member.prior),
      turn: number(member.turn ?? FIRST_TURN),
    };
  });
  names(
    classes.map(({ name }) => name),
    2,
    MOST_CLASSES,
  );
  const priors = classes.map(({ prior }) => prior);
  demand(Math.min(...priors) >= 0, "a prior is negative");
  demand(Math.abs(sum(priors) - 1) < 1e-5, "its priors do not sum to 1");
  const losses = pair(data.losses);
  demand(Math.min(...losses) >= 1 / LARGEST, "a loss is not positive");
  // Start the probe clear of the means, and of the line between two of them.
  const below = [0, classes.length === 2 ? 1.4 * Math.sqrt(classes[0].Sigma[1][1]) : 0];
  const probe = data.probe ? pair(data.probe) : minus(centroid(classes.map((c) => c.mean)), below);
  return { view: /** @type {const} */ ("classes"), classes, losses, probe };
}

/** @param {any} data */
function readRows(data) {
  const labels = names(data.names, 1, MOST_CLASSES);
  const rows = list(data.rows, 0, MOST_ROWS, "rows").map((row) => {
    const [x1, x2, index] = list(row, 3, 3, "numbers in a row").map((value) => number(value));
    demand(index in labels, "a row has no class");
    return [x1, x2, index];
  });
  const angle = number(data.angle ?? -20, 360);
  return { view: /** @type {const} */ ("rows"), names: labels, rows, angle };
}

/** @type {(data: any) => Frame} */
function readFrame(data) {
  const reach = pair(data.reach, 100 * LARGEST);
  const stretch = number(data.stretch, LARGEST ** 3);
  demand(Math.min(...reach, stretch) > LARGEST ** -3, "its frame is empty");
  return { centre: pair(data.centre), reach, stretch };
}

/** @type {(data: any, least: number, most: number) => string[]} */
function names(data, least, most) {
  const texts = list(data, least, most, "names");
  demand(
    texts.every((text) => typeof text === "string"),
    "a name is not text",
  );
  demand(new Set(texts).size === texts.length, "two names are the same");
  return texts;
}

/** @type {(data: any, limit?: number) => Vector} */
function pair(data, limit) {
  return list(data, 2, 2, "coordinates").map((value) => number(value, limit));
}

/** @type {(data: any, limit?: number) => number} */
function number(data, limit = LARGEST) {
  demand(typeof data === "number" && Math.abs(data) <= limit, "a number is missing or too large");
  return data;
}

/** @type {(data: any, least: number, most: number, what: string) => any[]} */
function list(data, least, most, what) {
  const fits = Array.isArray(data) && data.length >= least && data.length <= most;
  demand(fits, `it has the wrong number of ${what}`);
  return [...data];
}

/** @type {(holds: boolean, fault: string) => void} */
function demand(holds, fault) {
  if (!holds) throw new RangeError(fault);
}
