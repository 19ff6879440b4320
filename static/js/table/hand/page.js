// The counter on a page of its own, where the address holds the cards.

import { find } from "../../lib/dom.js";
import { startCounter } from "./counter.js";

const newWild = /** @type {HTMLAnchorElement} */ (find("[data-keeps-cards]"));

/** @param {string} address @param {string[]} cards */
function withCards(address, cards) {
  const url = new URL(address);
  url.searchParams.set("cards", cards.join(" "));
  return url.href;
}

startCounter(find(".counter"), find("main").dataset.cards?.match(/\S+/g) ?? [], (cards) => {
  newWild.href = withCards(newWild.href, cards);
  history.replaceState(null, "", withCards(location.href, cards));
});
