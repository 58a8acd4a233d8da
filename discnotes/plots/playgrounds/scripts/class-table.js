// The table of classes, in which priors are set, and classes are added and removed.

import { MOST_CLASSES } from "./book.js";
import { badge, button, maths, readout, toggle } from "./controls.js";
import { box, element } from "./elements.js";
import * as formulas from "./formulas.js";
import { viewport } from "./frame.js";
import { paint } from "./marks.js";
import { coefficients, posteriors, scores } from "./normals.js";
import { polynomial } from "./numbers.js";
import { FIRST_TURN, newName } from "./scene.js";
import { setPrior, tied } from "./ties.js";
import { largest, length, minus, symmetric } from "./vectors.js";

/** @import { Desk } from "./desk.js" */
/** @import { Description } from "./elements.js" */
/** @import { Classes } from "./scene.js" */

/** A line for each class: its prior, its discriminant, and what it makes of the probe.
 * @type {(scene: Classes, desk: Desk) => Description} */
export function classTable(scene, desk) {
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
