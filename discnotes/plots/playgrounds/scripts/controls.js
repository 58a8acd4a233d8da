// Buttons, fields and readouts.

import { box, element } from "./elements.js";
import { markerPath, paint } from "./marks.js";
import { figures, rounded } from "./numbers.js";

/** @import { Child, Description } from "./elements.js" */

/** @type {(content: Child, onclick: () => void, attributes?: object) => Description} */
export const button = (content, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, content);

/** @type {(content: Child, on: boolean, onclick: () => void, title?: string) => Description} */
export const toggle = (content, on, onclick, title) =>
  button(content, onclick, { "aria-pressed": String(on), title });

/** @type {(label: string, ...toggles: Child[]) => Description} */
export const choices = (label, ...toggles) =>
  element("div", { class: "dp-choices", role: "group", "aria-label": label }, ...toggles);

/** @type {(label: string, value: string, choose: (value: string) => void, ...options: Child[]) => Description} */
export function menu(label, value, choose, ...options) {
  /** @param {{target: HTMLSelectElement}} event */
  const oninput = ({ target }) => choose(target.value);
  return element("select", { "aria-label": label, value, oninput }, ...options);
}

/** A number to type. `accept` takes it, or returns the reason why not.
 * @type {(label: string, value: number, accept: (value: number) => string | void) => Description} */
export function field(label, value, accept) {
  const shown = String(rounded(value, Math.abs(value) < 1e4 ? 4 : 6));
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    const typed = Number(target.value.trim().replace("−", "-") || NaN);
    const refusal = Number.isFinite(typed) ? accept(typed) : "That is not a number.";
    if (!refusal) return;
    target.value = shown;
    target.setCustomValidity(refusal);
    target.reportValidity();
  }
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => target.setCustomValidity("");
  return element("input", { type: "text", "aria-label": label, value: shown, onchange, oninput });
}

/** A screen reader finds every readout, but would chatter if it announced them during a drag.
 * @type {(name: string, value: number | string) => Description} */
export const readout = (name, value) =>
  element(
    "output",
    { name, "aria-live": "off" },
    typeof value === "number" ? figures(value) : value,
  );

/** @type {(label: Child, ...value: Child[]) => Description} */
export const headline = (label, ...value) =>
  box("dp-headline", box("dp-caption", label), box("dp-large", ...value));

/** @type {(...parts: Child[]) => Description} */
export const maths = (...parts) => element("span", { class: "dp-maths" }, ...parts);

/** A class's marker and name. @type {(i: number, name: string) => Description} */
export const badge = (i, name) =>
  element(
    "span",
    { class: "dp-badge", style: paint(i), title: name },
    element(
      "svg",
      { viewBox: "-8 -8 16 16", "aria-hidden": "true" },
      element("path", { d: markerPath(i, [0, 0], 5.5) }),
    ),
    element("span", {}, name),
  );
