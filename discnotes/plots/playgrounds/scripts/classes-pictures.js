// The pictures of the Classes view.

import { element } from "./elements.js";
import { ellipseHandles } from "./ellipse-handles.js";
import { squaredDistance, whitener } from "./formulas.js";
import { frameAround, viewport } from "./frame.js";
import { arrow, grid, markerPath, path, polyline, rings, words } from "./marks.js";
import { scores } from "./normals.js";

import { plane, plot } from "./plot.js";
import { regions } from "./regions.js";
import { tied, weighed } from "./ties.js";
import { apply, centroid, length, minus, plus, spaced, symmetric, times, unit } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Description } from "./elements.js" */
/** @import { Handle } from "./plot.js" */
/** @import { Classes } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */
/** @typedef {{w: Vector, x0: Vector}} Flat a straight boundary */

const CROSSHAIR = "M-11 0H-4M4 0H11M0 -11V-4M0 4V11" + markerPath(0, [0, 0], 7);

/** @type {(scene: Classes, desk: Desk, flat: Flat | null) => Description} */
export function classesPlane(scene, desk, flat) {
  const view = viewport(scene.frame, desk.size("plane"));
  const normals = tied(scene);
  /** @type {Handle[]} */
  const handles = scene.classes.flatMap((member, i) => {
    const mean = {
      at: view.pixel(member.mean),
      label: `Mean of ${member.name}`,
      colour: i,
      look: [path("dp-mean", markerPath(i, [0, 0], 8))],
      move: (/** @type {Vector} */ to) => (member.mean = view.snap(to)),
    };
    const take = () => (desk.chosen = i);
    return [mean, ...ellipseHandles(scene, view, normals[i], i)].map((handle) => ({
      ...handle,
      take,
    }));
  });
  /** @param {Vector} to */
  const moveProbe = (to) => (scene.probe = view.snap(to));
  handles.push({
    at: view.pixel(scene.probe),
    label: "Probe",
    look: [path("dp-probe", CROSSHAIR)],
    move: moveProbe,
  });

  const drawing = [
    regions(view, weighed(scene)),
    grid(view, scene.features),
    element("g", {}, ...normals.flatMap((normal, i) => rings(view, normal, i))),
    words("x", plus(view.pixel(scene.probe), [15, 13])),
    ...scene.classes.map(({ name, mean }) =>
      words(name, plus(view.pixel(mean), [0, 21]), "dp-name"),
    ),
  ];
  if (flat) {
    const foot = view.pixel(flat.x0);
    const normal = unit(flat.w.map((weight, j) => weight / view.scale[j]));
    drawing.push(
      path("dp-dotted", polyline(desk.pair.map((i) => view.pixel(normals[i].mean)))),
      arrow(foot, plus(foot, times(36, normal)), "w"),
      path("dp-dot", markerPath(0, foot, 3.5)),
      words("x₀", plus(foot, [-13 * Math.sign(normal[0] || 1), -14])),
    );
  }
  return plane(scene, view, "The classes and their regions", drawing, { handles, tap: moveProbe });
}

/** Case 2, in the coordinates that turn it into Case 1.
 * @type {(scene: Classes, desk: Desk) => Description} */
export function whitenedPlane(scene, desk) {
  const normals = weighed(scene);
  const whiten = whitener(normals[0].Sigma);
  const round = normals.map(({ mean, prior }) => ({
    mean: apply(whiten, mean),
    Sigma: symmetric(1, 0, 1),
    prior,
  }));
  const corners = round.flatMap(({ mean }) => [plus(mean, [2, 2]), minus(mean, [2, 2])]);
  const view = viewport(frameAround(corners, 1), desk.size("aside"));
  const probe = view.pixel(apply(whiten, scene.probe));
  return plot("aside", "The same scene, whitened", view.size, [
    regions(view, round),
    ...round.flatMap((normal, i) => rings(view, normal, i)),
    ...round.map(({ mean }, i) => path("dp-mean", markerPath(i, view.pixel(mean), 5.5), i)),
    element("path", {
      class: "dp-probe",
      d: CROSSHAIR,
      transform: `translate(${probe.join(" ")}) scale(0.7)`,
    }),
    words("Whitened, it is Case 1", [8, 13], "dp-title", "start"),
  ]);
}

/** The weighted densities, along the line through two means.
 * @type {(scene: Classes, desk: Desk) => Description} */
export function slice(scene, desk) {
  const normals = weighed(scene);
  const [width, height] = desk.size("aside");
  const pair = desk.pair.map((i) => normals[i]).sort((a, b) => a.mean[0] - b.mean[0]);
  const gap = minus(pair[1].mean, pair[0].mean);
  const u = length(gap) ? unit(gap) : [1, 0];
  const reach =
    length(gap) / 2 + 3 * Math.max(...pair.map(({ Sigma }) => squaredDistance(u, Sigma) ** -0.5));
  const middle = centroid(pair.map(({ mean }) => mean));
  const g = spaced(-reach, reach, 160).map((t) => scores(normals, plus(middle, times(t, u))));
  const [top, floor] = [Math.max(...g.flat()), height - 16];

  const hills = normals.map((_, i) => {
    const crest = g.map((at, k) => [
      (k * width) / 160,
      floor - (floor - 30) * Math.exp(at[i] - top),
    ]);
    return path(
      "dp-hill",
      top > -Infinity ? polyline([[-2, floor], ...crest, [width + 2, floor]]) : "",
      i,
    );
  });
  const means = pair.map((normal, k) => {
    const [i, x] = [normals.indexOf(normal), (width / 2) * (1 + ((k - 0.5) * length(gap)) / reach)];
    return path("dp-mean", markerPath(i, [x, floor], 5), i);
  });
  const costly = normals.length === 2 && scene.losses[0] !== scene.losses[1];
  const title = `Density × prior${costly ? " × loss" : ""}, through the means`;
  return plot(
    "aside",
    title,
    [width, height],
    [...hills, ...means, words(title, [8, 13], "dp-title", "start")],
  );
}
