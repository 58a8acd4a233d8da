// A scene in an address: "#scene-1-" and its JSON, in base64url. People keep links, so a change
// to what a scene means needs a new version, and the old ones must still be read.

import { readScene } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const VERSION = "1";

/** @param {Scene} scene */
export function toHash(scene) {
  const bytes = new TextEncoder().encode(JSON.stringify(scene));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#scene-${VERSION}-${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Return the scene in a hash, or null if the hash is not about one. Throw if it is damaged.
 * @param {string} hash */
export function fromHash(hash) {
  const found = hash.match(/^#scene-(\d*)-?(.*)/);
  if (!found) return null;
  if (found[1] !== VERSION) throw new RangeError("it was made by another edition of the book");
  let data;
  try {
    const text = atob(found[2].replaceAll("-", "+").replaceAll("_", "/"));
    data = JSON.parse(new TextDecoder().decode(Uint8Array.from(text, (c) => c.charCodeAt(0))));
  } catch {
    throw new RangeError("it is damaged, or was cut short");
  }
  return readScene(data);
}
