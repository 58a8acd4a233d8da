// A picture with handles, which a mouse, a finger or the arrow keys can move.

import { button } from "./controls.js";
import { box, element } from "./elements.js";
import { frameAround, zoom } from "./frame.js";
import { paint } from "./marks.js";
import { extent } from "./scene.js";
import { length, minus, plus, times } from "./vectors.js";

/** @import { Child, Description } from "./elements.js" */
/** @import { Viewport } from "./frame.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */
/**
 * Something to take hold of. Positions are in pixels.
 * @typedef {object} Grip
 * @property {Vector} at
 * @property {(to: Vector) => void} move
 * @property {() => void} [take] called when it is picked up
 */
/**
 * A grip that is drawn, and that the keyboard can reach.
 * @typedef {Grip & Appearance} Handle
 */
/**
 * @typedef {object} Appearance
 * @property {string} label
 * @property {Child[]} look
 * @property {number} [colour]
 * @property {Record<string, () => void>} [keys] what keys other than the arrows do
 * @property {boolean} [keyboardOnly] it stands for the plain grips, and comes last
 */
/**
 * @typedef {object} Handling
 * @property {Handle[]} [handles]
 * @property {Grip[]} [grips]
 * @property {(at: Vector) => Grip} [background] what a press on nothing takes hold of
 * @property {(at: Vector) => void} [tap] what a click on nothing does
 */

/** @type {Record<string, Vector>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLIP = 4; // pixels that a click may wander

/** @type {(name: string, label: string, size: Vector, drawing: Child[], handling?: Handling) => Description} */
export function plot(name, label, size, drawing, handling = {}) {
  const picture = element(
    "svg",
    {
      viewBox: `0 0 ${size.join(" ")}`,
      role: "group",
      "aria-label": label,
      onpointerdown: (/** @type {PointerEvent} */ event) => press(event, size, handling),
    },
    element("g", { class: "dp-drawing", "aria-hidden": "true" }, ...drawing),
    element("g", {}, ...(handling.handles ?? []).map(drawHandle)),
  );
  return element("div", { class: `dp-plot dp-${name}`, "data-plot": name }, picture);
}

/** The main picture, which can also be moved about.
 * @type {(scene: Scene, view: Viewport, label: string, drawing: Child[], handling: Handling) => Description} */
export function plane(scene, view, label, drawing, handling) {
  const { frame } = scene;
  const centre = frame.centre;
  /** @type {(at: Vector) => Grip} */
  const background = (at) => ({
    at,
    move: (to) => (frame.centre = plus(centre, minus(view.point(at), view.point(to)))),
  });
  return plot("plane", label, view.size, drawing, { ...handling, background });
}

/** The line under the main picture. @type {(scene: Scene, ...hint: Child[]) => Description} */
export function hintAndZoom(scene, ...hint) {
  return box(
    "dp-under-plane",
    box("dp-hint", ...hint),
    button("−", () => zoom(scene.frame, 1 / 1.4), { "aria-label": "Zoom out", title: "Zoom out" }),
    button("+", () => zoom(scene.frame, 1.4), { "aria-label": "Zoom in", title: "Zoom in" }),
    button("Fit", () => (scene.frame = frameAround(extent(scene))), { title: "Show everything" }),
  );
}

/** @param {Handle} handle */
function drawHandle({ at, label, look, colour, move, take, keys }) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      take?.();
      move(plus(at, times(event.shiftKey ? 30 : 6, ARROWS[event.key])));
    } else if (keys?.[event.key]) keys[event.key]();
    else return;
    event.preventDefault();
  }
  return element(
    "g",
    {
      class: "dp-handle",
      transform: `translate(${at.join(" ")})`,
      style: colour === undefined ? undefined : paint(colour),
      tabindex: 0,
      role: "button",
      "aria-roledescription": "handle, moved by the arrow keys",
      "aria-label": label,
      onkeydown,
    },
    element("circle", { class: "dp-halo", r: 15 }),
    ...look,
  );
}

/** Take the nearest grip, and follow the pointer until it lifts.
 * @type {(event: PointerEvent, size: Vector, handling: Handling) => void} */
function press(event, size, { handles = [], grips = [], background, tap }) {
  if (event.button || !event.isPrimary) return;
  const picture = /** @type {SVGElement} */ (event.currentTarget);
  /** Slides scale the page, so measure in shares of the picture. @param {PointerEvent} pointer */
  function position({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return [((clientX - left) / width) * size[0], ((clientY - top) / height) * size[1]];
  }
  const start = position(event);
  const finger = event.pointerType === "touch";
  const seen = handles.filter(({ keyboardOnly }) => !keyboardOnly);
  const all = [...seen, ...grips];
  const nearness = all.map(
    ({ at }, k) => (k < seen.length ? 16 : 9) + (finger ? 10 : 0) - length(minus(at, start)),
  );
  const nearest = nearness.lastIndexOf(Math.max(...nearness)); // of equals, the one drawn on top
  const held = nearness[nearest] > 0 ? all[nearest] : null;
  // A finger on the background is left to scroll the page.
  const grip = held ?? (finger ? null : background?.(start));

  const drag = new AbortController();
  const options = { signal: drag.signal, passive: false };
  let moved = false;
  picture.addEventListener(
    "pointermove",
    (pointer) => {
      if (pointer.pointerId !== event.pointerId) return;
      const step = minus(position(pointer), start);
      moved ||= length(step) > (held ? 1 : SLIP);
      if (moved) grip?.move(plus(grip.at, step));
    },
    options,
  );
  picture.addEventListener("pointerup", () => held || moved || tap?.(start), options);
  picture.addEventListener("lostpointercapture", () => drag.abort(), options);
  picture.setPointerCapture(event.pointerId);
  if (!held) return;

  event.preventDefault();
  held.take?.();
  const drawn = picture.querySelectorAll(/** @type {"g"} */ (".dp-handle"));
  drawn[Math.min(nearest, handles.length - 1)].focus({ preventScroll: true });
  picture.classList.add("dp-held");
  drag.signal.onabort = () => picture.classList.remove("dp-held");
}
