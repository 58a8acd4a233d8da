// What ties the classes together: the case ties their covariances, and the priors sum to 1.

import { stake } from "./formulas.js";
import { rounded } from "./numbers.js";
import { largest, scaled, spherical, sum, total } from "./vectors.js";

/** @import { Normal } from "./normals.js" */
/** @import { Classes, Member } from "./scene.js" */
/** @import { Matrix } from "./vectors.js" */

/** The classes as the case sees them. Each keeps its own shape, for a return to Case 3.
 * @type {(scene: Classes) => Normal[]} */
export function tied({ classes, case: kind }) {
  const own = classes.map(({ Sigma }) => Sigma);
  const alike = new Set(own.map(String)).size === 1;
  const shared = alike ? own[0] : scaled(1 / own.length, total(own));
  return classes.map(({ mean, prior, Sigma }) => ({
    mean,
    prior,
    Sigma: [spherical(shared), shared, Sigma][kind - 1],
  }));
}

/** The classes whose Bayes rule has the least risk, under the scene's losses.
 * @type {(scene: Classes) => Normal[]} */
export function weighed(scene) {
  const normals = tied(scene);
  if (normals.length > 2) return normals;
  return normals.map((normal, i) => ({ ...normal, prior: stake(normal.prior, scene.losses[i]) }));
}

/** Reshape class i, and every class that is tied to it.
 * @type {(scene: Classes, i: number, Sigma: Matrix, turn?: number) => void} */
export function reshape(scene, i, Sigma, turn = scene.classes[i].turn) {
  for (const member of scene.case === 3 ? [scene.classes[i]] : scene.classes) {
    Object.assign(member, { Sigma, turn });
  }
}

/** Set one prior. The others share what is left, in the proportions that they had.
 * @type {(classes: Member[], i: number, prior: number) => void} */
export function setPrior(classes, i, prior) {
  const others = classes.filter((_, j) => j !== i);
  const before = sum(others.map((member) => member.prior));
  const shares = others.map((member) =>
    rounded((1 - prior) * (before ? member.prior / before : 1 / others.length), 4),
  );
  shares[largest(shares)] += 1 - prior - sum(shares);
  others.forEach((member, j) => (member.prior = rounded(shares[j], 12)));
  classes[i].prior = prior;
}
