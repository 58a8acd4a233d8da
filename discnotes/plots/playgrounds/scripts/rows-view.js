// The Rows view: its readouts and controls, around its pictures.

import { MOST_CLASSES } from "./book.js";
import { badge, button, choices, headline, maths, readout, toggle } from "./controls.js";
import { degreesOf, directionAt } from "./direction.js";
import { box } from "./elements.js";
import { scores } from "./normals.js";
import { coordinates } from "./numbers.js";
import { hintAndZoom } from "./plot.js";
import { canonicalPlane, ratioCurve, strip } from "./rows-pictures.js";
import { rowsPlane } from "./rows-plane.js";
import {
  canonicalRoots,
  fitted,
  flatDirection,
  isSingular,
  separation,
  spreadAlong,
  summarise,
} from "./sample.js";
import { newName } from "./scene.js";
import { largest } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Child, Description } from "./elements.js" */
/** @import { Rows } from "./scene.js" */
/** @import { Matrix } from "./vectors.js" */
/** @typedef {NonNullable<ReturnType<typeof analyse>>} Analysis */

/** @type {(scene: Rows, desk: Desk) => Child[]} */
export function rowsView(scene, desk) {
  const analysis = analyse(scene);
  const hint = desk.erasing
    ? "Click a row to erase it."
    : "Drag the arrow or a row. Click to add a row.";
  const keys = "N and P choose a row. Arrows move it, Enter adds, Delete erases.";
  return [
    box(
      "dp-main",
      rowsPlane(scene, desk, analysis),
      hintAndZoom(scene, box("dp-by-pointer", hint), box("dp-by-keys", keys)),
      analysis ? strip(scene, desk, analysis) : box("dp-plot dp-strip"),
    ),
    analysis
      ? box(
          "dp-side",
          ...readouts(scene, analysis),
          ratioCurve(scene, desk, analysis),
          canonicalPlane(scene, desk, analysis),
        )
      : box(
          "dp-side",
          headlines("–", ["–", "–"]),
          box(
            "dp-message",
            "Click in the picture to add rows. Then choose another class, and add some more.",
          ),
        ),
    box(
      "dp-foot dp-tools",
      pens(scene, desk),
      !!analysis &&
        box(
          "dp-parameters",
          ...matrix("W", analysis.summary.W),
          ...matrix("B", analysis.summary.B),
        ),
      !!analysis && box("dp-caption dp-verdict", verdict(scene, analysis)),
    ),
  ];
}

/** Everything that the view shows, or null until two classes have rows. @param {Rows} scene */
function analyse(scene) {
  if (new Set(scene.rows.map((row) => row[2])).size < 2) return null;
  const summary = summarise(scene.rows);
  const estimates = fitted(summary, scene.case);
  return {
    summary,
    estimates,
    a: directionAt(scene.angle, scene.frame),
    roots: isSingular(summary.W, summary.noise) ? null : canonicalRoots(summary),
    rule: estimates.every((normal) => normal !== null) ? estimates : null,
  };
}

/** @type {(scene: Rows, analysis: Analysis) => Description[]} */
function readouts(scene, { summary, roots, a }) {
  const { W, B, noise, groups } = summary;
  /** @type {(label: Child, to: number[], title: string) => Description} */
  const turnTo = (label, to, title) =>
    button(label, () => (scene.angle = degreesOf(to, scene.frame)), { title });
  const flat = flatDirection(summary);
  const cause = spreadAlong(flat, B, noise)
    ? "The ratio there is infinite, and the direction is perfect. "
    : "The ratio there is 0/0, and the direction is empty. ";
  const directions = roots?.map((root, r) =>
    r < groups.length - 1
      ? turnTo(
          maths(`a${"₁₂"[r]} = `, readout(`a${r + 1}`, coordinates(root.a))),
          root.a,
          "Turn a to this direction",
        )
      : box("dp-caption", "Two classes have one root."),
  );
  return [
    headlines(separation(a, summary), roots?.map(({ root }) => root) ?? ["singular", "singular"]),
    box(
      "dp-line",
      maths("aᵀBa = ", readout("between", spreadAlong(a, B, noise))),
      maths("aᵀWa = ", readout("within", spreadAlong(a, W, noise))),
      maths("a = ", readout("a", coordinates(a))),
    ),
    directions
      ? box("dp-line", ...directions)
      : box(
          "dp-message",
          "W is singular: in some direction aᵀWa is 0. ",
          cause,
          turnTo("Show it", flat, "Turn a there"),
        ),
  ];
}

/** @type {(R: number | string, roots: (number | string)[]) => Description} */
function headlines(R, roots) {
  return box(
    roots[0] === "singular" ? "dp-headlines dp-wordy" : "dp-headlines",
    headline(maths("R(a)"), readout("ratio", R)),
    ...roots.map((root, r) => headline(maths(`root λ${"₁₂"[r]}`), readout(`root${r + 1}`, root))),
  );
}

/** @type {(scene: Rows, desk: Desk) => Description} */
function pens(scene, desk) {
  const { names } = scene;
  /** @param {number} i */
  const choose = (i) => Object.assign(desk, { chosen: i, erasing: false });
  const addClass = () => choose(names.push(newName(names)) - 1);
  function clear() {
    scene.rows = [];
    choose(0);
  }
  return box(
    "dp-line dp-pens",
    choices(
      "What a click does",
      ...names.map((name, i) =>
        toggle(
          badge(i, name),
          !desk.erasing && desk.chosen === i,
          () => choose(i),
          `Add rows to ${name}`,
        ),
      ),
      button("+", addClass, {
        "aria-label": "Add a class",
        disabled: names.length === MOST_CLASSES,
      }),
      toggle("Erase", desk.erasing, () => (desk.erasing = !desk.erasing)),
    ),
    button("Clear", clear, { title: "Start from nothing" }),
  );
}

/** @type {(name: string, M: Matrix) => Description[]} */
function matrix(name, M) {
  const dust = 1e-12 * Math.sqrt(M[0][0] * M[1][1]);
  const entries = M.flatMap((row, i) =>
    row.map((value, j) =>
      readout(`${name}${i + 1}${j + 1}`, i !== j && Math.abs(value) < dust ? 0 : value),
    ),
  );
  return [maths(name), box("dp-matrix", ...entries)];
}

/** What the fitted rule makes of its own rows, or why there is none.
 * @type {(scene: Rows, analysis: Analysis) => string} */
function verdict({ rows, names, case: kind }, { summary: { groups }, estimates, rule }) {
  if (!rule) {
    const owner = names[groups[estimates.indexOf(null)].index];
    return `No rule: ${kind === 3 ? `the covariance of ${owner}` : "the pooled covariance"} is singular.`;
  }
  const wrong = rows.filter((x) => groups[largest(scores(rule, x))].index !== x[2]);
  return `The rule misjudges ${wrong.length} of its own ${rows.length} rows.`;
}
