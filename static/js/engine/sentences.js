// What the engine's scripts say, from offline/_sentences.html. It is read each time, as the shell changes pages.

import { pageData } from "../lib/dom.js";

/** @param {string} name @returns {string} */
export function sentence(name) {
  return pageData("engine-sentences")[name];
}
