// Asks the server for the board, and morphs it in so that focus stays where it was.

import { find } from "../lib/dom.js";

export const game = find("#game");
const REFUSED = 409; // Comes with the board as it stands, and says why.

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
  const listening = new AbortController();
  let status = 0;
  game.addEventListener(
    "htmx:beforeSwap",
    (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      status = detail.xhr.status;
      if (status === REFUSED) Object.assign(detail, { shouldSwap: true, isError: false });
    },
    { signal: listening.signal },
  );
  const { htmx } = /** @type {any} */ (window);
  await htmx
    .ajax(method, url, { source: game, target: "#board", swap: "morph settle:0ms", values })
    .catch(() => {});
  listening.abort();
  if (number !== requests) return null;
  if (focused && !board().contains(document.activeElement)) refocus(opener);
  // On a small screen the table may scroll, and what matters now must be in view.
  board()
    .querySelector("#far :is([data-hinted], .up, #take:not([aria-disabled]))")
    ?.scrollIntoView({ block: "nearest" });
  return status;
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
