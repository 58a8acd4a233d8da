// The Classes view: its readouts and controls, around its pictures.

import { LARGEST, MOST_CLASSES } from "./book.js";
import { classesPlane, slice, whitenedPlane } from "./classes-pictures.js";
import { badge, button, field, headline, maths, menu, readout, toggle } from "./controls.js";
import { box, element } from "./elements.js";
import * as formulas from "./formulas.js";
import { viewport } from "./frame.js";
import { paint } from "./marks.js";
import { mistakes } from "./mistakes.js";
import { coefficients, conicName, posteriors, scores } from "./normals.js";
import { coordinates, polynomial } from "./numbers.js";
import { hintAndZoom } from "./plot.js";
import { FIRST_TURN, isCovariance, newName } from "./scene.js";
import { reshape, setPrior, tied, weighed } from "./ties.js";
import { centroid, largest, length, minus, sum, symmetric } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Child, Description } from "./elements.js" */
/** @import { Classes } from "./scene.js" */

/** @type {(scene: Classes, desk: Desk) => Child[]} */
export function classesView(scene, desk) {
  const normals = tied(scene);
  const error = sum(mistakes(normals).map((rate, i) => normals[i].prior * rate));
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
  const normals = weighed(scene);
  const risk = sum(mistakes(normals).map((rate, i) => normals[i].prior * rate));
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

/** A line for each class: its prior, its discriminant, and what it makes of the probe.
 * @type {(scene: Classes, desk: Desk) => Description} */
function classTable(scene, desk) {
  const normals = tied(scene);
  const g = scores(normals, scene.probe);
  const chances = posteriors(g);
  const lines = scene.classes.map(({ name, prior }, i) => {
    const { mean, Sigma } = normals[i];
    const terms = coefficients(normals[i], [0, 0]);
    const linear = {
      Q: symmetric(0, 0, 0),
      l: terms.l,
      c: formulas.sharedThreshold(mean, Sigma, prior),
    };
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => setPrior(scene.classes, i, target.valueAsNumber);
    const slider = { type: "range", min: 0, max: 1, step: 0.01, value: String(prior), oninput };
    return element(
      "div",
      {
        class: "dp-class",
        style: `${paint(i)}; --prior: ${100 * prior}%; --share: ${100 * chances[i]}%`,
      },
      toggle(badge(i, name), desk.chosen === i, () => (desk.chosen = i)),
      box(
        "dp-prior",
        element("input", { ...slider, "aria-label": `Prior of ${name}` }),
        readout(`prior${i + 1}`, prior),
      ),
      box(
        scene.case === 3 ? "dp-formula dp-quadratic" : "dp-formula",
        maths(readout(`g${i + 1}`, polynomial(scene.case === 3 ? terms : linear))),
      ),
      box("dp-score", readout(`score${i + 1}`, g[i])),
      box("dp-posterior", readout(`posterior${i + 1}`, chances[i])),
    );
  });
  const K = normals.length;
  const head = box(
    "dp-class dp-caption",
    box(
      "dp-count",
      button("−", () => removeClass(scene, desk), {
        "aria-label": "Remove the chosen class",
        disabled: K === 2,
      }),
      button("+", () => addClass(scene, desk), {
        "aria-label": "Add a class",
        disabled: K === MOST_CLASSES,
      }),
      "class",
    ),
    box("dp-prior", "Prior"),
    box("dp-formula", "Discriminant, less the terms that all share"),
    box("dp-score", "Score"),
    box("dp-posterior", "Posterior at ", maths("x")),
  );

  return box("dp-foot", head, ...lines);
}

/** Put a new class in whichever part of the picture is emptiest.
 * @type {(scene: Classes, desk: Desk) => void} */
function addClass({ classes, frame }, desk) {
  const view = viewport(frame, desk.size("plane"));
  const places = [0.25, 0.5, 0.75].flatMap((u) =>
    [0.28, 0.72].map((v) => [u * view.size[0], v * view.size[1]]),
  );
  const room = places.map((p) =>
    Math.min(...classes.map(({ mean }) => length(minus(view.pixel(mean), p)))),
  );
  const name = newName(classes.map((member) => member.name));
  const { Sigma } = classes[desk.chosen];
  classes.push({ name, mean: view.snap(places[largest(room)]), Sigma, prior: 0, turn: FIRST_TURN });
  desk.chosen = classes.length - 1;
  setPrior(classes, desk.chosen, Math.round(100 / classes.length) / 100);
}

/** @type {(scene: Classes, desk: Desk) => void} */
function removeClass({ classes }, desk) {
  setPrior(classes, desk.chosen, 0);
  classes.splice(desk.chosen, 1);
  desk.chosen = classes.length - 1;
  desk.pair = [0, 1];
}
