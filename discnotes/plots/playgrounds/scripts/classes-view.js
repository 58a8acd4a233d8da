// The Classes view: its readouts and controls, around its pictures.

import { LARGEST } from "./book.js";
import { classTable } from "./class-table.js";
import { classesPlane, slice, whitenedPlane } from "./classes-pictures.js";
import { field, headline, maths, menu, readout } from "./controls.js";
import { box, element } from "./elements.js";
import * as formulas from "./formulas.js";
import { paint } from "./marks.js";
import { expectedLoss } from "./mistakes.js";
import { conicName } from "./normals.js";
import { coordinates } from "./numbers.js";
import { hintAndZoom } from "./plot.js";
import { isCovariance } from "./scene.js";
import { reshape, tied, weighed } from "./ties.js";
import { centroid, minus, symmetric } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Child, Description } from "./elements.js" */
/** @import { Classes } from "./scene.js" */

/** @type {(scene: Classes, desk: Desk) => Child[]} */
export function classesView(scene, desk) {
  const normals = tied(scene);
  const error = expectedLoss(normals);
  const [first, second] = desk.pair.map((i) => weighed(scene)[i]);
  const kind = conicName(first, second);
  const delta = minus(first.mean, second.mean);
  const m = centroid([first.mean, second.mean]);
  const flat =
    kind === "line"
      ? {
          w: scene.case === 1 ? delta : formulas.weights(delta, first.Sigma),
          x0: formulas.crossing(m, delta, first.Sigma, formulas.logOdds(first.prior, second.prior)),
        }
      : null;
  const Delta = Math.sqrt(formulas.squaredDistance(delta, first.Sigma));

  return [
    box(
      "dp-main",
      classesPlane(scene, desk, flat),
      hintAndZoom(scene, "Drag a mean, a hollow knob or the crosshair."),
    ),
    box(
      "dp-side",
      box(
        "dp-headlines",
        headline("Bayes error", readout("error", error)),
        headline("Boundary", readout("kind", kind)),
      ),
      box(
        "dp-line",
        normals.length > 2 && pairMenu(scene, desk),
        !!flat && maths("w = ", readout("w", coordinates(flat.w))),
        !!flat && maths("x₀ = ", readout("x0", coordinates(flat.x0))),
        scene.case < 3 && maths("Δ = ", readout("Delta", Delta)),
        maths("x = ", readout("x", coordinates(scene.probe))),
      ),
      scene.case === 2 ? whitenedPlane(scene, desk) : slice(scene, desk),
      normals.length === 2 && losses(scene),
      parameters(scene, desk.chosen),
    ),
    classTable(scene, desk),
  ];
}

/** @type {(scene: Classes, desk: Desk) => Description} */
function pairMenu({ classes }, desk) {
  const options = classes.flatMap((first, i) =>
    classes
      .slice(i + 1)
      .map((second, k) =>
        element(
          "option",
          { value: `${i},${i + 1 + k}` },
          `between ${first.name} and ${second.name}`,
        ),
      ),
  );
  return menu(
    "Which boundary",
    desk.pair.join(),
    (value) => (desk.pair = value.split(",").map(Number)),
    ...options,
  );
}

/** @param {Classes} scene */
function losses(scene) {
  const risk = expectedLoss(weighed(scene));
  const fields = [1, 0].map((i) => {
    const meaning = `Loss in missing ${scene.classes[i].name}`;
    const input = field(meaning, scene.losses[i], (loss) => {
      if (loss < 1 / LARGEST || loss > LARGEST) return "A loss must be positive.";
      scene.losses[i] = loss;
    });
    return element("span", { title: meaning }, maths(["L₂₁ ", "L₁₂ "][i]), input);
  });
  return box(
    "dp-line",
    box("dp-caption", "Losses"),
    ...fields,
    element("span", {}, "risk ", readout("risk", risk)),
  );
}

/** The chosen class's mean and covariance, to read or to type over.
 * @type {(scene: Classes, i: number) => Description} */
function parameters(scene, i) {
  const member = scene.classes[i];
  const [[a, b], [, c]] = tied(scene)[i].Sigma;
  const mean = [0, 1].map((j) =>
    field(`Mean, feature ${j + 1}`, member.mean[j], (value) => {
      if (Math.abs(value) > LARGEST) return "That is too large.";
      member.mean = member.mean.map((old, k) => (k === j ? value : old));
    }),
  );
  /** @type {(label: string, value: number, shape: (value: number) => number[][]) => Description} */
  const entry = (label, value, shape) =>
    field(label, value, (typed) =>
      isCovariance(shape(typed)) ? reshape(scene, i, shape(typed)) : "Σ must be positive definite.",
    );
  const covariance = entry("Covariance", b, (v) => symmetric(a, v, c));
  const spread =
    scene.case === 1
      ? entry("Variance", a, (v) => symmetric(v, 0, v))
      : box(
          "dp-matrix",
          entry("Variance, feature 1", a, (v) => symmetric(v, b, c)),
          covariance,
          covariance,
          entry("Variance, feature 2", c, (v) => symmetric(a, b, v)),
        );
  const index = "₁₂₃₄₅"[i];
  return element(
    "div",
    {
      class: "dp-parameters",
      style: paint(i),
      role: "group",
      "aria-label": `Parameters of ${member.name}`,
    },
    maths(`μ${index}`),
    box("dp-matrix dp-column", ...mean),
    maths(["σ²", "Σ", `Σ${index}`][scene.case - 1]),
    spread,
  );
}
