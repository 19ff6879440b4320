// Asks for the board, and morphs it in so that focus stays where it was.

import { find, findAll, toast } from "../lib/dom.js";
import { askForBoard } from "./transport.js";

export const game = find("#game");
const OK = 200;
const REFUSED = 409; // Comes with the board as it stands, and says why.

const RETRY_MS = 4000;

let requests = 0;

/** @returns {HTMLElement} */
export function board() {
  return find("#board");
}

/**
 * Gives the HTTP status, 0 if the server was not reached, or null if a later request took its place.
 * @param {string} method
 * @param {string} url
 * @param {Record<string, unknown>} values
 * @returns {Promise<number | null>}
 */
export async function request(method, url, values) {
  const number = ++requests;
  const focused = board().contains(document.activeElement);
  const opener = board().querySelector("[data-opened-by]")?.getAttribute("data-opened-by");
  const { status, html } = await askForBoard(method, url, values);
  if (number !== requests) return null;
  if (status !== OK && status !== REFUSED) {
    // The product's own errors are one plain sentence. A proxy's are pages.
    if (html && !html.includes("<")) toast(html);
    return status;
  }
  const { Idiomorph, htmx } = /** @type {any} */ (window);
  Idiomorph.morph(board(), html.trim(), { callbacks: { beforeNodeMorphed: isNotFilled } });
  htmx.process(board());
  fillPanels();
  if (focused && !board().contains(document.activeElement)) refocus(opener);
  // On a small screen the table may scroll, and what matters now must be in view.
  board()
    .querySelector("#far :is([data-hinted], .up, #take:not([aria-disabled]))")
    ?.scrollIntoView({ block: "nearest" });
  return status;
}

/** Slow parts of a board, marked `data-load`, arrive after it. */
function fillPanels() {
  for (const panel of findAll("[data-load]:not([data-filled])", board())) {
    panel.dataset.filled = "";
    askForBoard("get", panel.dataset.load ?? "", {}).then(({ status, html }) => {
      if (status === OK) panel.innerHTML = html;
      else {
        delete panel.dataset.filled;
        setTimeout(fillPanels, RETRY_MS);
      }
    });
  }
}

/** @param {Node} old @param {Node} fresh */
function isNotFilled(old, fresh) {
  return !(
    old instanceof HTMLElement &&
    "filled" in old.dataset &&
    fresh instanceof HTMLElement &&
    fresh.dataset.load
  );
}

/**
 * The control that had focus is gone: a card was discarded, say.
 * @param {string | null | undefined} opener What opened the part of the board that was on show, as a selector.
 */
function refocus(opener) {
  const places = ["[data-focus] button", "#rematch", opener, "[data-onward]", "#far button", "#far"];
  const found = places.map((place) => place && board().querySelector(place)).find(Boolean);
  /** @type {HTMLElement} */ (found).focus({ preventScroll: true });
}

// Controls that are out of turn keep their focus, so they are not truly disabled.
game.addEventListener(
  "click",
  (event) => {
    if (!(/** @type {Element} */ (event.target).closest('[aria-disabled="true"]'))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("load", fillPanels);
