// The main picture of the Rows view, in which rows are added, dragged and erased.

import { MOST_ROWS } from "./book.js";
import { degreesOf, degreesOnScreen, onScreen } from "./direction.js";
import { element } from "./elements.js";
import { viewport } from "./frame.js";
import { arrow, grid, markerPath, path, polyline, stamp } from "./marks.js";
import { plane } from "./plot.js";
import { regions } from "./regions.js";
import { dot, minus, plus, times } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Child, Description } from "./elements.js" */
/** @import { Viewport } from "./frame.js" */
/** @import { Grip, Handle } from "./plot.js" */
/** @import { Analysis } from "./rows-view.js" */
/** @import { Rows } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

const MOST_FEET = 60; // with more rows, their paths to the line would hide them

/** Each class's rows, as one path. @type {(scene: Rows, pixels: Vector[], size: number) => Description} */
export function dots({ rows, names }, pixels, size) {
  const stamps = names.map((_, i) => stamp(i, rows.length > MOST_FEET ? size - 2 : size));
  const paths = names.map(() => "");
  rows.forEach((row, k) => (paths[row[2]] += stamps[row[2]](pixels[k])));
  return element("g", {}, ...paths.map((d, i) => path("dp-rows", d, i)));
}

/** @type {(scene: Rows, desk: Desk, analysis: Analysis | null) => Description} */
export function rowsPlane(scene, desk, analysis) {
  const view = viewport(scene.frame, desk.size("plane"));
  const pixels = scene.rows.map(view.pixel);
  const centre = view.pixel(analysis?.summary.mean ?? scene.frame.centre);
  const radius = 0.38 * Math.min(...view.size);
  const u = onScreen(scene.angle);
  /** @type {(p: Vector) => Vector} */
  const foot = (p) => plus(centre, times(dot(minus(p, centre), u), u));
  const tip = plus(centre, times(radius, u));
  const groups = analysis?.summary.groups ?? [];

  /** @type {Child[]} */
  const drawing = [
    !!analysis?.rule &&
      regions(
        view,
        analysis.rule,
        groups.map(({ index }) => index),
      ),
    grid(view, scene.features),
    path(
      "dp-dotted",
      pixels.length > MOST_FEET ? "" : pixels.map((p) => polyline([p, foot(p)])).join(""),
    ),
    path(
      "dp-axis-line",
      polyline([-1, 1].map((side) => plus(centre, times(side * 10 * radius, u)))),
    ),
    dots(scene, pixels, 5.5),
    element(
      "g",
      {},
      ...groups.map(({ index, mean }) =>
        path("dp-centroid", markerPath(index, view.pixel(mean), 6.5), index),
      ),
    ),
    arrow(centre, minus(tip, times(8, u)), "", "dp-turned"),
    ...(analysis?.roots ?? []).slice(0, groups.length - 1).map(({ a }, r) => {
      const end = plus(centre, times(0.6 * radius, onScreen(degreesOf(a, scene.frame))));
      return arrow(centre, end, `a${"₁₂"[r]}`);
    }),
  ];

  /** @type {Handle} */
  const turner = {
    at: tip,
    label: "Direction a",
    look: [
      element("circle", { class: "dp-turner", r: 11 }),
      element("text", { class: "dp-letter" }, "a"),
    ],
    move: (to) => (scene.angle = degreesOnScreen(minus(to, centre))),
  };
  const grips = scene.rows.map((row, k) => ({
    at: pixels[k],
    move: (/** @type {Vector} */ to) => row.splice(0, 2, ...view.snap(to)),
    take: () => (desk.erasing ? scene.rows.splice(k, 1) : (desk.row = k)),
  }));
  const handles = [turner, cursor(scene, desk, view, grips)];
  const tap = (/** @type {Vector} */ at) => desk.erasing || addRow(scene, desk, view.snap(at));
  return plane(scene, view, "The rows, the direction a and the fitted regions", drawing, {
    handles,
    grips,
    tap,
  });
}

/** One handle stands for all the rows, so that the Tab key need not visit each.
 * @type {(scene: Rows, desk: Desk, view: Viewport, grips: Grip[]) => Handle} */
function cursor(scene, desk, view, grips) {
  const n = grips.length;
  const k = Math.min(desk.row, n - 1);
  const { at, move } = grips[k] ?? { at: view.pixel(scene.frame.centre), move: () => {} };
  const erase = () => scene.rows.splice(k, 1);
  return {
    at,
    move,
    keyboardOnly: true,
    label: `Row ${k + 1} of ${n}. N and P choose another, Enter adds one, Delete erases it`,
    look: [],
    keys: {
      n: () => (desk.row = (k + 1) % Math.max(n, 1)),
      p: () => (desk.row = (k + n - 1) % Math.max(n, 1)),
      Enter: () => addRow(scene, desk, view.snap(plus(at, [18, 0]))),
      Delete: erase,
      Backspace: erase,
    },
  };
}

/** @type {(scene: Rows, desk: Desk, x: Vector) => void} */
function addRow({ rows }, desk, x) {
  if (rows.length === MOST_ROWS) desk.notice = `The playground holds at most ${MOST_ROWS} rows.`;
  else desk.row = rows.push([...x, desk.chosen]) - 1;
}
