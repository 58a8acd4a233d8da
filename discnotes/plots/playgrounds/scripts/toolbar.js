// The bar across the top, and what its buttons copy.

import { button, choices, menu, toggle } from "./controls.js";
import { examples, namesOf } from "./desk.js";
import { box, element } from "./elements.js";
import { toHash } from "./link.js";
import { asPython } from "./python.js";

/** @import { Desk } from "./desk.js" */
/** @import { Description } from "./elements.js" */

const VIEWS = { classes: "Classes", rows: "Rows" };
const CASES = ["Round, and of equal size", "One shared covariance", "A covariance for each class"];

/** @type {(desk: Desk, host: HTMLElement, linked: boolean) => Description} */
export function toolbar(desk, host, linked) {
  const { scene } = desk;
  /** @param {string} text */
  function copy(text) {
    Object.assign(desk, { notice: "", copied: text });
    navigator.clipboard?.writeText(text).catch(() => {}); // the text is on show in any case
  }
  const fullScreen = () =>
    document.fullscreenElement === host ? document.exitFullscreen() : host.requestFullscreen();
  const views = Object.entries(VIEWS);
  return box(
    "dp-bar",
    choices(
      "View",
      ...views.map(([view, label]) =>
        toggle(label, scene.view === view, () => desk.switchTo(view)),
      ),
    ),
    choices(
      "Case",
      ...CASES.map((title, k) =>
        toggle(`Case ${k + 1}`, scene.case === k + 1, () => (scene.case = k + 1), title),
      ),
    ),
    menu(
      "Example",
      examples.has(scene.example) ? scene.example : "",
      (name) => desk.openExample(name),
      !examples.has(desk.arrived.example) && element("option", { value: "" }, "This example"),
      ...views.map(([view, label]) =>
        element(
          "optgroup",
          { label },
          ...namesOf(view).map((name) => element("option", { value: name }, name)),
        ),
      ),
    ),
    box(
      "dp-actions",
      button("Reset", () => desk.reset()),
      linked &&
        button("Link", () => copy(new URL(toHash(scene), location.href).href), {
          title: "Copy a link to this scene",
        }),
      button("Copy as Python", () => copy(asPython(scene))),
      document.fullscreenEnabled &&
        button(
          element(
            "svg",
            { viewBox: "0 0 14 14", class: "dp-icon" },
            element("path", { d: "M1 5V1H5M9 1H13V5M13 9V13H9M5 13H1V9" }),
          ),
          fullScreen,
          { "aria-label": "Full screen", title: "Full screen" },
        ),
    ),
  );
}

/** A notice, or the text that was copied. @param {Desk} desk */
export function sheet(desk) {
  if (!desk.notice && !desk.copied) return false;
  const close = () => Object.assign(desk, { notice: "", copied: "" });
  return element(
    "div",
    { class: "dp-sheet", role: "status" },
    box(
      "dp-line",
      desk.notice || "Ready to paste. If it does not, copy it from here.",
      button("Close", close),
    ),
    !desk.notice &&
      element("textarea", { readonly: true, "aria-label": "Copied text", value: desk.copied }),
  );
}
