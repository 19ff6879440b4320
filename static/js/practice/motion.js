// Moves cards from where they were to where they go. The board says which, with three attributes:
//   data-from="selector"     This card has come from that place.
//   data-gathers="selector"  Those cards have gone to this place.
//   data-slides              This card keeps its id, and may have been sorted elsewhere.

import { findAll } from "../lib/dom.js";

const FLIGHT = { duration: 320, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const DEALING_MS = 45; // Between one card and the next.
const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Notes where cards lie on the board. Call what it returns once the board has become `fresh`.
 * @param {HTMLElement} board
 * @param {Element} fresh
 * @param {boolean} moved A move has been made, so this is more than the same moment drawn again.
 */
export function beforeChange(board, fresh, moved) {
  if (still.matches) return () => {};
  const slide = beforeSorting(board);
  /** @param {string} name */
  const named = (name) =>
    moved ? findAll(`[data-${name}]`, fresh).map((card) => card.dataset[name] ?? "") : [];
  const sources = new Map(
    named("from").map((from) => [from, board.querySelector(from)?.getBoundingClientRect()]),
  );
  const leaving = new Map(named("gathers").map((cards) => [cards, findAll(cards, board).map(copyOf)]));
  return () => {
    slide();
    if (!moved) return;
    findAll("[data-from]", board).forEach((card, index) => {
      const from = card.dataset.from ?? "";
      const source = sources.get(from) ?? board.querySelector(from)?.getBoundingClientRect();
      if (source) arrive(card, source, index * DEALING_MS);
    });
    for (const place of findAll("[data-gathers]", board)) {
      for (const copy of leaving.get(place.dataset.gathers ?? "") ?? []) {
        const end = { transform: between(copy.box, place.getBoundingClientRect()), opacity: 0.2 };
        fly(copy.ghost, [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.7 }, end], 0);
      }
    }
  };
}

/** Notes where a hand's cards lie. What it returns slides them to their new places. @param {HTMLElement} within */
export function beforeSorting(within) {
  if (still.matches) return () => {};
  const boxes = new Map(
    findAll("[data-slides]", within).map((card) => [card.id, card.getBoundingClientRect()]),
  );
  return () => {
    for (const card of findAll("[data-slides]:not(.dragged)", within)) {
      const before = boxes.get(card.id);
      const now = card.getBoundingClientRect();
      if (!before || Math.hypot(before.x - now.x, before.y - now.y) < 2) continue;
      card.animate([{ transform: between(now, before) }, { transform: "none" }], {
        ...FLIGHT,
        duration: 180,
      });
    }
  };
}

/** @param {HTMLElement} card @param {DOMRect} source @param {number} delay */
function arrive(card, source, delay) {
  const { ghost, box } = copyOf(card);
  card.animate([{ opacity: 0 }, { opacity: 0 }], FLIGHT.duration + delay);
  fly(ghost, [{ transform: between(box, source) }, { transform: "none" }], delay);
}

/** A copy flies, because the parts of the board would clip the card itself. @param {HTMLElement} card */
function copyOf(card) {
  const box = card.getBoundingClientRect();
  const ghost = /** @type {HTMLElement} */ (card.cloneNode(true));
  const size = { left: box.x, top: box.y, width: box.width, height: box.height, "--tile": box.height };
  for (const [name, pixels] of Object.entries(size)) ghost.style.setProperty(name, `${pixels}px`);
  ghost.style.fontSize = getComputedStyle(card).fontSize;
  ghost.classList.remove("up");
  ghost.classList.add("flying");
  ghost.setAttribute("aria-hidden", "true");
  return { ghost, box };
}

/** @param {HTMLElement} ghost @param {Keyframe[]} frames @param {number} delay */
function fly(ghost, frames, delay) {
  document.getElementById("game")?.append(ghost);
  const flight = ghost.animate(frames, { ...FLIGHT, delay, fill: "both" });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

/** The transform that lays one box over another. @param {DOMRect} box @param {DOMRect} onto */
function between(box, onto) {
  const across = onto.x + onto.width / 2 - box.x - box.width / 2;
  const down = onto.y + onto.height / 2 - box.y - box.height / 2;
  return `translate(${across}px, ${down}px) scale(${Math.min(onto.height / box.height || 1, 2)})`;
}
