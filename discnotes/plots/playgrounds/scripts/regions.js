// Decision regions and their boundaries, traced on a grid. Within a small triangle each score is
// as good as linear, so a class's share of it is what is left after one straight cut per rival.

import { element } from "./elements.js";
import { path, polyline } from "./marks.js";
import { coefficients } from "./normals.js";
import { spaced } from "./vectors.js";

/** @import { Description } from "./elements.js" */
/** @import { Viewport } from "./frame.js" */
/** @import { Normal } from "./normals.js" */
/** @typedef {(x: number, y: number) => number} Score a class's score at a pixel */
/** @typedef {number[]} Corner its two pixel coordinates, and then every class's score */
/** @typedef {{areas: string[], boundary: string}} Tracing paths, as SVG writes them */

const CELL = 6; // pixels

/** `colours` gives each class's position in the palette.
 * @type {(view: Viewport, normals: Normal[], colours?: number[]) => Description} */
export function regions(view, normals, colours = normals.map((_, i) => i)) {
  const present = [...normals.keys()].filter((i) => normals[i].prior > 0);
  const { areas, boundary } = trace(
    view.size,
    present.map((i) => scoreOnScreen(view, normals[i])),
  );
  return element(
    "g",
    {},
    ...areas.map((area, k) => path("dp-region", area, colours[present[k]])),
    path("dp-boundary", boundary),
  );
}

/** @type {(view: Viewport, normal: Normal) => Score} */
function scoreOnScreen({ point, scale: [across, down] }, normal) {
  const { Q, l, c } = coefficients(normal, point([0, 0]));
  const [xx, xy, yy] = [
    Q[0][0] / across ** 2,
    (2 * Q[0][1]) / (across * down),
    Q[1][1] / down ** 2,
  ];
  const [x1, y1] = [l[0] / across, l[1] / down];
  return (x, y) => (xx * x + xy * y + x1) * x + (yy * y + y1) * y + c;
}

/** @type {(size: number[], scores: Score[]) => Tracing} */
function trace(size, scores) {
  // The grid overhangs unevenly, so that a boundary at a round number misses its corners.
  const [xs, ys] = size.map((side) => spaced(-1.37, side + 2.11, Math.ceil(side / CELL)));
  const winners = ys.map((y) => xs.map((x) => winner(scores, x, y)));
  const tracing = { areas: scores.map(() => ""), boundary: "" };
  for (let row = 0; row + 1 < ys.length; row++) {
    const [above, below] = [winners[row], winners[row + 1]];
    /** @type {(from: number, to: number) => number[][]} */
    const rectangle = (from, to) => [
      [xs[from], ys[row]],
      [xs[to], ys[row]],
      [xs[to], ys[row + 1]],
      [xs[from], ys[row + 1]],
    ];
    let start = 0; // of the run of cells that one class holds whole
    for (let k = 0; k < xs.length; k++) {
      const i = above[k];
      if (above[k + 1] === i && below[k] === i && below[k + 1] === i) continue;
      if (start < k) tracing.areas[i] += `${polyline(rectangle(start, k))}Z`;
      start = k + 1;
      if (start < xs.length) divide(rectangle(k, k + 1), scores, tracing);
    }
  }
  return tracing;
}

/** @type {(scores: Score[], x: number, y: number) => number} */
function winner(scores, x, y) {
  let best = 0;
  let highest = -Infinity;
  for (let i = 0; i < scores.length; i++) {
    const g = scores[i](x, y);
    if (g <= highest) continue;
    best = i;
    highest = g;
  }
  return best;
}

/** Share out a cell that a boundary crosses, and add the pieces to the tracing.
 * @type {(cell: number[][], scores: Score[], tracing: Tracing) => void} */
function divide(cell, scores, tracing) {
  const corners = cell.map((p) => p.concat(scores.map((score) => score(p[0], p[1]))));
  const classes = scores.map((_, i) => i);
  const contenders = classes.filter(
    (i) => !classes.some((j) => corners.every((p) => p[2 + j] > p[2 + i])),
  );
  for (const triangle of [corners.slice(0, 3), [corners[0], corners[2], corners[3]]]) {
    for (const i of contenders) {
      const share = contenders.reduce(
        (polygon, j) => (j === i ? polygon : cut(polygon, i, j)),
        triangle,
      );
      if (share.length) tracing.areas[i] += `${polyline(share)}Z`;
      for (const j of contenders.filter((later) => later > i)) {
        const ties = share.filter((p) => p[2 + i] === p[2 + j]);
        if (ties.length === 2) tracing.boundary += polyline(ties);
      }
    }
  }
}

/** Keep the part of a polygon in which class i beats class j. Ties go to the first class.
 * @type {(polygon: Corner[], i: number, j: number) => Corner[]} */
function cut(polygon, i, j) {
  const leads = polygon.map((p) => p[2 + i] - p[2 + j]);
  const wins = leads.map((lead) => lead > 0 || (lead === 0 && i < j));
  const kept = [];
  for (let k = 0; k < polygon.length; k++) {
    const next = (k + 1) % polygon.length;
    if (wins[k]) kept.push(polygon[k]);
    if (wins[k] === wins[next]) continue;
    const t = leads[k] / (leads[k] - leads[next]);
    const tie = polygon[k].map((value, m) => value + t * (polygon[next][m] - value));
    tie[2 + j] = tie[2 + i];
    kept.push(tie);
  }
  return kept;
}
