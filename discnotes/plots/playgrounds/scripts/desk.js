// The scene in hand, and what is chosen in it. A link stores only the scene.

import { EXAMPLES } from "./book.js";
import { readScene } from "./scene.js";

/** @import { Scene } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

/** @type {Map<string, {view: string}>} */
export const examples = new Map(Object.entries(EXAMPLES));

export class Desk {
  chosen = 0; // the class whose numbers are shown, or to which a click adds a row
  pair = [0, 1]; // the classes whose boundary is described
  row = 0;
  erasing = false;
  notice = "";
  copied = ""; // text on show, in case the clipboard was refused
  /** @type {Map<string, Vector>} */
  sizes = new Map();
  /** The other view's scene, as it was left. @type {Scene | null} */
  aside = null;

  /** @param {unknown} given the scene that the page or the notebook asked for */
  constructor(given) {
    this.scene = readScene(given);
    this.arrived = readScene(given);
  }

  /** A picture's size in pixels, or a guess until it has been measured. @param {string} name */
  size(name) {
    return this.sizes.get(name) ?? [300, 200];
  }

  /** @param {Scene} scene */
  open(scene) {
    if (scene.view !== this.scene.view) this.aside = this.scene;
    Object.assign(this, { scene, chosen: 0, pair: [0, 1], row: 0, erasing: false, notice: "" });
  }

  /** Open a scene that came by a link. @param {Scene} scene */
  receive(scene) {
    this.arrived = scene;
    this.open(readScene(scene));
  }

  /** Open an example by name, or the given scene if the name is empty. @param {string} name */
  openExample(name) {
    this.open(readScene(name ? { ...examples.get(name), example: name } : this.arrived));
  }

  /** @param {string} view */
  switchTo(view) {
    if (view === this.scene.view) return;
    if (this.aside) this.open(this.aside);
    else this.openExample(namesOf(view)[0]);
  }

  reset() {
    this.openExample(examples.has(this.scene.example) ? this.scene.example : "");
  }
}

/** The names of one view's examples. @type {(view: string) => string[]} */
export const namesOf = (view) =>
  [...examples.keys()].filter((name) => examples.get(name)?.view === view);
