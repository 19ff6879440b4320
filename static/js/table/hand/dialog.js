// The counter in a dialog. It brings its own HTML and styles, so a table pays nothing until it is opened.

import { fill, find, findAll } from "../../lib/dom.js";
import { startCounter } from "./counter.js";

const PATIENCE_MS = 8000;
const REST_MS = 500;

/** Hands that were closed without being entered. @type {Map<string, string[]>} */
const unfinished = new Map();
let busy = false;

/** @typedef {{wild: number, values: {joker: number, wild: number, faces: number[]}, name: string}} Hand */

/**
 * Resolves to the score that the player enters, or to null if they close it. Rejects if it cannot load.
 * @param {Hand} hand
 * @returns {Promise<number | null>}
 */
export async function countHand(hand) {
  if (busy) return null;
  busy = true;
  const holder = document.body.appendChild(document.createElement("div"));
  try {
    await Promise.race([load(holder, hand), new Promise((_, reject) => setTimeout(reject, PATIENCE_MS))]);
    return await ask(/** @type {HTMLDialogElement} */ (find("dialog", holder)), hand);
  } finally {
    holder.remove();
    busy = false;
  }
}

/** @param {HTMLElement} holder @param {Hand} hand */
async function load(holder, { wild, values }) {
  const faces = values.faces.map((face) => `&face=${face}`).join("");
  const response = await fetch(
    `/hand/dialog?wild=${wild}&joker=${values.joker}&wild_value=${values.wild}${faces}`,
  );
  if (!response.ok) throw new Error(`The counter did not load: ${response.status}`);
  holder.innerHTML = await response.text();
  await Promise.all(
    findAll("link", holder).map(
      (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
    ),
  );
}

/** @param {HTMLDialogElement} dialog @param {Hand} hand @returns {Promise<number | null>} */
function ask(dialog, { wild, name }) {
  const whose = `${wild} ${name}`;
  const counter = startCounter(find(".counter", dialog), unfinished.get(whose) ?? [], (cards) =>
    unfinished.set(whose, cards),
  );
  fill(dialog, { name });
  // The second half of a double tap must not pick the card that has appeared under the thumb.
  dialog.classList.add("counter-resting");
  setTimeout(() => dialog.classList.remove("counter-resting"), REST_MS);
  dialog.showModal();

  /** @type {number | null} */
  let entered = null;
  find("[data-close]", dialog).onclick = () => dialog.close();
  find("[data-enter]", dialog).onclick = () => {
    entered = counter.score();
    unfinished.delete(whose);
    dialog.close();
  };
  return new Promise((resolve) => {
    dialog.onclose = () => {
      counter.stop();
      resolve(entered);
    };
  });
}
