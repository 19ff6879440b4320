// Lets the player put a hand in any order, by dragging or with Shift and an arrow key.
// The order is this phone's business, so it is kept here and laid over each board that arrives.

import { find, findAll, setText } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { beforeSorting } from "./motion.js";

const KEY = "practice-hands";
const HANDS_KEPT = 30;
const DRAG_PX = 8;
const ROW = 7;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ROW, ArrowDown: ROW };

/** @type {Promise<unknown>} */
let dragging = Promise.resolve();
let tappedPlace = -1;

/** A new board must wait, or it would take the card from under the finger. */
export function untilDropped() {
  return dragging;
}

/** @returns {Record<string, string[]>} */
function orders() {
  return recall(KEY) ?? {};
}

/** @param {HTMLElement} hand @param {HTMLElement[] | null} cards */
function keep(hand, cards) {
  const name = hand.dataset.arrange ?? "";
  const others = Object.entries(orders()).filter(([other]) => other !== name);
  const own = cards ? [[name, cards.map((card) => card.dataset.held)]] : [];
  remember(KEY, Object.fromEntries([...others, ...own].slice(-HANDS_KEPT)));
}

/** Puts a board's hand in the player's order, with any new card last. @param {Element} board */
export function restoreOrder(board) {
  const [hand] = findAll("[data-arrange]", board);
  const order = hand && orders()[hand.dataset.arrange ?? ""];
  if (!order) return;
  const rest = findAll("[data-held]", hand);
  // Of two equal cards, the one that has gone is the one that was tapped.
  const tapped = order[tappedPlace];
  const copies = rest.filter((card) => card.dataset.held === tapped).length;
  const gone = copies < order.filter((name) => name === tapped).length ? tappedPlace : -1;
  const placed = order.flatMap((name, place) => {
    const found = place === gone ? -1 : rest.findIndex((card) => card.dataset.held === name);
    return found < 0 ? [] : rest.splice(found, 1);
  });
  hand.append(...placed, ...rest);
  keep(hand, [...placed, ...rest]);
}

/** @param {HTMLElement} hand @param {HTMLElement[]} cards @param {HTMLElement} moved */
function settle(hand, cards, moved) {
  const slide = beforeSorting(hand);
  for (const card of cards) card.removeAttribute("style");
  moved.classList.remove("dragged");
  // Only the others are put back, so that the moved card keeps its focus.
  const place = cards.indexOf(moved);
  moved.before(...cards.slice(0, place));
  moved.after(...cards.slice(place + 1));
  slide();
  keep(hand, cards);
  const status = find("#arranged");
  const says = status.dataset.says ?? "";
  setText(status, says.replace("{place}", String(place + 1)).replace("{places}", String(cards.length)));
}

/** @param {HTMLElement[]} cards @param {HTMLElement} card @param {number} place */
function withCardAt(cards, card, place) {
  const others = cards.filter((other) => other !== card);
  return [...others.slice(0, place), card, ...others.slice(place)];
}

/** @param {HTMLElement} hand @param {HTMLElement} card @param {PointerEvent} start @param {() => void} done */
function drag(hand, card, start, done) {
  let cards = findAll("[data-held]", hand);
  const places = cards.map((each) => each.getBoundingClientRect());
  const home = places[cards.indexOf(card)];
  const listening = new AbortController();
  const { signal } = listening;
  let lifted = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== start.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    lifted ||= Math.hypot(across, down) > DRAG_PX;
    if (!lifted) return;
    card.classList.add("dragged");
    const distances = places.map((place) => Math.hypot(place.x - home.x - across, place.y - home.y - down));
    const nearest = distances.indexOf(Math.min(...distances));
    if (cards[nearest] !== card) {
      const slide = beforeSorting(hand);
      cards = withCardAt(cards, card, nearest);
      for (const [place, each] of cards.entries()) each.style.order = String(place);
      slide();
    }
    const slot = places[nearest];
    card.style.transform = `translate(${home.x + across - slot.x}px, ${home.y + down - slot.y}px)`;
  }

  function drop() {
    listening.abort();
    if (lifted) {
      settle(hand, cards, card);
      // A mouse clicks what it lets go of, and that would discard the card.
      addEventListener("click", swallow, { capture: true });
      const allowClicks = () => removeEventListener("click", swallow, { capture: true });
      setTimeout(allowClicks);
      // A browser may hold timers back while a finger is down, and the next tap must count.
      addEventListener("pointerdown", allowClicks, { capture: true, once: true });
    }
    done();
  }

  addEventListener("pointermove", follow, { signal });
  for (const ending of ["pointerup", "pointercancel", "blur"]) addEventListener(ending, drop, { signal });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event @returns {[HTMLElement, HTMLElement] | []} The hand and its card. */
function touched(event) {
  const card = /** @type {Element} */ (event.target).closest("[data-arrange] > [data-held]");
  return card instanceof HTMLElement && card.parentElement ? [card.parentElement, card] : [];
}

/** @param {HTMLElement} game */
export function allowArranging(game) {
  game.addEventListener("pointerdown", (event) => {
    const [hand, card] = touched(event);
    if (!hand || !card || !event.isPrimary || event.button) return;
    dragging = new Promise((done) => drag(hand, card, event, () => done(null)));
  });
  // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
  game.addEventListener(
    "touchmove",
    (event) => touched(event)[1]?.matches(".dragged") && event.preventDefault(),
    { passive: false },
  );
  game.addEventListener("keydown", (event) => {
    const [hand, card] = touched(event);
    if (!hand || !card || !(event.key in STEPS)) return;
    event.preventDefault();
    const cards = findAll("[data-held]", hand);
    const place = Math.min(Math.max(cards.indexOf(card) + STEPS[event.key], 0), cards.length - 1);
    if (event.shiftKey) settle(hand, withCardAt(cards, card, place), card);
    else cards[place].focus();
  });
  game.addEventListener("click", (event) => {
    const [hand, card] = touched(event);
    if (hand && card) tappedPlace = findAll("[data-held]", hand).indexOf(card);
    if (!(/** @type {Element} */ (event.target).closest("[name=sort]"))) return;
    for (const sorted of findAll("[data-arrange]", game)) keep(sorted, null);
  });
  restoreOrder(game);
}
