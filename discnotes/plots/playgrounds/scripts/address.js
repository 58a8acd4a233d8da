// Keep the scene in the address of the playground's own page. Any other page's address is its own.

import { examples } from "./desk.js";
import { fromHash, toHash } from "./link.js";

/** @import { Desk } from "./desk.js" */

const PAUSE = 200; // milliseconds; browsers limit how often an address may change

/** @type {(host: Element) => boolean} */
export const ownsAddress = (host) =>
  /\/playground(\.html|\/)?$/.test(location.pathname) &&
  document.querySelector(host.localName) === host;

/** Open the scene in the address, or the example whose heading it names. Say if there was one.
 * @param {Desk} desk */
export function readAddress(desk) {
  const heading = location.hash.slice(1).replaceAll("-", " ").toLowerCase();
  const name = [...examples.keys()].find((title) => title.toLowerCase() === heading);
  if (name) {
    desk.openExample(name);
    return true;
  }
  try {
    const scene = fromHash(location.hash);
    if (scene) desk.receive(scene);
    return scene !== null;
  } catch (fault) {
    if (!(fault instanceof RangeError)) throw fault;
    desk.notice = `This link could not be opened: ${fault.message}.`;
    return true;
  }
}

/** Return a function that writes the scene to the address, once it has come to rest.
 * @param {Desk} desk */
export function addressWriter(desk) {
  let timer = 0;
  const write = () => history.replaceState(history.state, "", toHash(desk.scene));
  return () => {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE);
  };
}
