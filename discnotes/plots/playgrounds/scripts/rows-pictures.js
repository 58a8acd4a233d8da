// The small pictures of the Rows view.

import { degreesOf, directionAt, halfTurn } from "./direction.js";
import { element } from "./elements.js";
import { canonicalScore } from "./formulas.js";
import { frameAround, viewport } from "./frame.js";
import { grid, markerPath, path, polyline, rings, ticks, words } from "./marks.js";
import { plot } from "./plot.js";
import { regions } from "./regions.js";
import { dots } from "./rows-plane.js";
import { separation } from "./sample.js";
import { clamp, dot, length, minus, plus, spaced, symmetric } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Description } from "./elements.js" */
/** @import { Analysis } from "./rows-view.js" */
/** @import { Rows } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

/** The scores aᵀx, with a lane for each class.
 * @type {(scene: Rows, desk: Desk, analysis: Analysis) => Description} */
export function strip(scene, desk, { summary, a }) {
  const [width, height] = desk.size("strip");
  const { mean, groups } = summary;
  // The scale holds still as a turns, so that the scores are seen to spread and to gather.
  const { stretch } = scene.frame;
  const farthest = Math.max(
    ...scene.rows.map((x) => length([x[0] - mean[0], (x[1] - mean[1]) / stretch])),
  );
  const reach = 1.08 * farthest * length([a[0], a[1] * stretch]) || 1;
  const middle = dot(a, mean);
  /** @type {(score: number) => number} */
  const across = (score) => (width / 2) * (1 + (score - middle) / reach);
  const lanes = groups.map(({ index }) => index);
  /** @type {(i: number) => number} */
  const lane = (i) => 4 + ((height - 24) * (lanes.indexOf(i) + 0.5)) / lanes.length;
  const marks = ticks(middle - reach, middle + reach, (120 * reach) / width);
  return plot(
    "strip",
    "The scores along a",
    [width, height],
    [
      path("dp-grid", marks.map(({ value }) => `M${across(value)} 0V${height - 16}`).join("")),
      dots(
        scene,
        scene.rows.map((x) => [across(dot(a, x)), lane(x[2])]),
        4.5,
      ),
      words("Scores aᵀx", [8, height - 10], "dp-title", "start"),
      ...marks
        .filter(({ value }) => across(value) > 0.13 * width + 60)
        .map(({ value, text }) => words(text, [across(value), height - 8], "dp-tick")),
    ],
  );
}

/** R against the angle of a. Its highest and lowest points are the roots.
 * @type {(scene: Rows, desk: Desk, analysis: Analysis) => Description} */
export function ratioCurve(scene, desk, { summary, roots, a }) {
  const [width, height] = desk.size("curve");
  const [left, right, floor, ceiling] = [25, width - 25, height - 22, 32];
  const turning = (roots ?? []).map((root) => halfTurn(degreesOf(root.a, scene.frame)));
  const angles = [...spaced(0, 180, 240), ...turning].sort((p, q) => p - q);
  const ratios = angles.map((angle) => separation(directionAt(angle, scene.frame), summary));
  // With a singular W the curve has no top, so it is let run off the picture.
  const finite = ratios.filter(Number.isFinite).sort((p, q) => p - q);
  const top = (roots ? roots[0].root : 2 * finite[Math.floor(0.85 * finite.length)]) || 1;
  /** @type {(angle: number, R: number) => Vector} */
  const place = (angle, R) => [
    left + ((right - left) * angle) / 180,
    Math.max(floor - ((floor - ceiling) * (R || 0)) / top, -9),
  ];
  const curve = angles.map((angle, k) => place(angle, ratios[k]));
  const here = place(halfTurn(scene.angle), separation(a, summary));
  /** @param {Vector} to */
  const move = (to) =>
    (scene.angle = clamp(Math.round((180 * (to[0] - left)) / (right - left)), 0, 179));

  const drawing = [
    path("dp-under", polyline([[left, floor], ...curve, [right, floor]])),
    path("dp-ratio", polyline(curve)),
    path("dp-dotted", polyline([here, [here[0], floor]])),
    words("R against angle", [8, 13], "dp-title", "start"),
    ...[0, 45, 90, 135, 180].map((angle) =>
      words(`${angle}°`, [place(angle, 0)[0], height - 9], "dp-tick"),
    ),
    ...(roots ?? []).slice(0, summary.groups.length - 1).flatMap(({ root }, r) => {
      const p = place(turning[r], root);
      return [
        path("dp-dot", markerPath(0, p, 3)),
        words(`λ${"₁₂"[r]}`, plus(p, [0, r ? -17 : 17])),
      ];
    }),
  ];
  const look = [element("circle", { class: "dp-turner", r: 6.5 })];
  const handles = [{ at: [here[0], Math.max(here[1], 8)], label: "Angle of a", look, move }];
  return plot("curve", "R against the angle of a", [width, height], drawing, {
    handles,
    tap: move,
  });
}

/** The rows in canonical coordinates, where the pooled covariance is round.
 * @type {(scene: Rows, desk: Desk, analysis: Analysis) => Description} */
export function canonicalPlane(scene, desk, { summary, roots }) {
  const [size, label] = [desk.size("aside"), "Canonical coordinates"];
  const title = words(label, [size[0] - 8, 13], "dp-title", "end");
  if (!roots) {
    return plot("aside", label, size, [
      title,
      words("A singular W cannot be whitened.", [size[0] / 2, size[1] / 2], "dp-tick"),
    ]);
  }
  const { groups, mean, n, nu } = summary;
  /** @type {(x: Vector) => Vector} */
  const z = (x) => roots.map(({ a }) => canonicalScore(a, minus(x, mean), nu));
  const Z = scene.rows.map(z);
  const round = groups.map((group) => ({
    mean: z(group.mean),
    Sigma: symmetric(1, 0, 1),
    prior: group.n / n,
  }));
  const view = viewport(frameAround(Z, 1), size);
  return plot("aside", label, size, [
    scene.case === 2 &&
      regions(
        view,
        round,
        groups.map(({ index }) => index),
      ),
    grid(view, ["z₁", "z₂"]),
    dots(scene, Z.map(view.pixel), 4),
    title,
    ...round.map((normal, k) => rings(view, normal, groups[k].index)[1]),
  ]);
}
