// Keeps the list's filter for a game's back arrow when the game is reached by way of another page, such as its
// evening or its printed sheet. Straight from the list, the server knows the way back from the referrer.

import { find } from "../../lib/dom.js";

const KEY = "history-list";

if (document.getElementById("games")) {
  document.addEventListener("click", ({ target }) => {
    const opensGame = /** @type {Element} */ (target).closest("#games");
    sessionStorage.setItem(KEY, opensGame ? location.pathname + location.search : "");
  });
} else {
  const list = sessionStorage.getItem(KEY);
  if (list) find(".top > a").setAttribute("href", list);
}
