// Decision regions and their boundaries, traced on a grid. Within a small triangle each score is
// as good as linear, so a class's share of it is what is left after one straight cut per rival.

import { element } from "./elements.js";
import { path, polyline } from "./marks.js";
import { coefficients } from "./normals.js";
import { spaced } from "./vectors.js";

/** @import { Description } from "./elements.js" */
/** @import { Viewport } from "./frame.js" */
/** @import { Normal } from "./normals.js" */
/** @typedef {number[]} Corner its two pixel coordinates, and then every class's score */

const CELL = 5; // pixels

/** `colours` gives each class's position in the palette.
 * @type {(view: Viewport, normals: Normal[], colours?: number[]) => Description} */
export function regions(view, normals, colours = normals.map((_, i) => i)) {
  const present = [...normals.keys()].filter((i) => normals[i].prior > 0);
  const { areas, boundary } = trace(
    view,
    present.map((i) => normals[i]),
  );
  return element(
    "g",
    {},
    path("dp-boundary", boundary),
    ...areas.map((area, k) => path("dp-region", area, colours[present[k]])),
  );
}

/** @type {(view: Viewport, normals: Normal[]) => {areas: string[], boundary: string}} */
function trace({ size, scale, point }, normals) {
  const conics = normals.map((normal) => coefficients(normal, point([0, 0])));
  // The grid overhangs unevenly, so that a boundary at a round number misses its corners.
  const [xs, ys] = size.map((side) => spaced(-1.37, side + 2.11, Math.ceil(side / CELL)));

  /** @type {(x: number, y: number, i: number) => number} */
  function score(x, y, i) {
    const { Q, l, c } = conics[i];
    const u = x / scale[0];
    const v = y / scale[1];
    return (Q[0][0] * u + 2 * Q[0][1] * v + l[0]) * u + (Q[1][1] * v + l[1]) * v + c;
  }
  /** @type {(x: number, y: number) => number} */
  function winner(x, y) {
    let best = 0;
    for (let i = 1; i < conics.length; i++) if (score(x, y, i) > score(x, y, best)) best = i;
    return best;
  }
  /** @type {(x: number, y: number) => Corner} */
  const corner = (x, y) => [x, y, ...conics.map((_, i) => score(x, y, i))];

  const areas = normals.map(() => "");
  let boundary = "";
  const winners = ys.map((y) => xs.map((x) => winner(x, y)));
  for (let row = 0; row + 1 < ys.length; row++) {
    const [top, bottom, above, below] = [ys[row], ys[row + 1], winners[row], winners[row + 1]];
    let start = 0; // of the run of cells that one class holds whole
    for (let k = 0; k < xs.length; k++) {
      const i = above[k];
      if (above[k + 1] === i && below[k] === i && below[k + 1] === i) continue;
      const [left, right] = [xs[start], xs[k]];
      if (start < k)
        areas[i] += `${polyline([
          [left, top],
          [right, top],
          [right, bottom],
          [left, bottom],
        ])}Z`;
      start = k + 1;
      if (start === xs.length) break;

      const [a, b] = [corner(right, top), corner(xs[start], top)];
      const [c, d] = [corner(xs[start], bottom), corner(right, bottom)];
      for (const triangle of [
        [a, b, c],
        [a, c, d],
      ]) {
        for (const own of normals.keys()) {
          const { outline, edges } = share(triangle, own);
          if (outline.length) areas[own] += `${polyline(outline)}Z`;
          boundary += edges.map(polyline).join("");
        }
      }
    }
  }
  return { areas, boundary };
}

/** The part of a triangle that class `own` wins, and its edges with later classes.
 * @type {(triangle: Corner[], own: number) => {outline: Corner[], edges: Corner[][]}} */
function share(triangle, own) {
  const rivals = [...triangle[0].slice(2).keys()].filter((j) => j !== own);
  const outline = rivals.reduce((polygon, j) => cut(polygon, own, j), triangle);
  const edges = rivals
    .filter((j) => j > own)
    .map((j) => outline.filter((p) => p[2 + own] === p[2 + j]))
    .filter((ends) => ends.length === 2);
  return { outline, edges };
}

/** Keep the part of a polygon in which class i beats class j. Ties go to the first class.
 * @type {(polygon: Corner[], i: number, j: number) => Corner[]} */
function cut(polygon, i, j) {
  const leads = polygon.map((p) => p[2 + i] - p[2 + j]);
  const wins = leads.map((lead) => lead > 0 || (lead === 0 && i < j));
  const kept = [];
  for (const [k, p] of polygon.entries()) {
    const next = (k + 1) % polygon.length;
    if (wins[k]) kept.push(p);
    if (wins[k] === wins[next]) continue;
    const t = leads[k] / (leads[k] - leads[next]);
    const tie = p.map((value, m) => value + t * (polygon[next][m] - value));
    tie[2 + j] = tie[2 + i];
    kept.push(tie);
  }
  return kept;
}
