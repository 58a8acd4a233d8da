// A scene as a few lines of Python.

import { tied } from "./ties.js";
import { fitted, isSingular, summarise } from "./sample.js";

/** @import { Classes, Rows, Scene } from "./scene.js" */

/** JSON's numbers, strings and lists are Python's too. @type {(value: unknown) => string} */
function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  // A long run of digits would be read as an integer, too large for NumPy.
  if (typeof value === "number" && Math.abs(value) > 1e15) return value.toExponential();
  return JSON.stringify(value);
}

/** @param {Scene} scene */
export function asPython(scene) {
  const lines = scene.view === "classes" ? classesCode(scene) : rowsCode(scene);
  return ["import discnotes as dn", "from discnotes import plots", "", ...lines, ""].join("\n");
}

/** @param {Classes} scene */
function classesCode(scene) {
  const normals = tied(scene);
  const Sigmas = normals.map(({ Sigma }) => Sigma);
  const [L21, L12] = scene.losses;
  const costly = normals.length === 2 && (L21 !== 1 || L12 !== 1);
  return [
    "model = dn.GaussianClassifier(",
    `    means=${literal(normals.map(({ mean }) => mean))},`,
    `    covariance=${literal([Sigmas[0][0][0], Sigmas[0], Sigmas][scene.case - 1])},`,
    `    priors=${literal(normals.map(({ prior }) => prior))},`,
    `    classes=${literal(scene.classes.map(({ name }) => name))},`,
    `    feature_names=${literal(scene.features)},`,
    ")",
    "print(dn.bayes_error(model))",
    `print(model.predict_proba([${literal(scene.probe)}]))`,
    `plots.playground(model${costly ? `, loss=[[0, ${L12}], [${L21}, 0]]` : ""})`,
  ];
}

/** @param {Rows} scene */
function rowsCode({ rows, names, features, case: kind }) {
  if (!rows.length) return ["X, y = [], []"];
  const summary = summarise(rows);
  const lines = [
    `X = ${literal(rows.map((row) => row.slice(0, 2)))}`,
    `y = ${literal(rows.map((row) => names[row[2]]))}`,
  ];
  if (summary.groups.length > 1) {
    const table = `X, y, feature_names=${literal(features)}`;
    lines.push(`print(dn.scatter(${table}))`);
    if (isSingular(summary.W, summary.noise)) lines.push("# W is singular: see chapter 12.");
    else lines.push(`print(dn.canonical(${table}))`);
    if (fitted(summary, kind).every(Boolean)) {
      lines.push(`model = dn.fit(X, y, "${["spherical", "shared", "separate"][kind - 1]}")`);
    }
  }
  return [...lines, "plots.playground(X, y)"];
}
